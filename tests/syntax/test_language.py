import pytest

from entailkit import read_pairs
from entailkit.syntax import is_english

FOREIGN = """Le chat dort.|Il pleut.|Les employés ne doivent pas fumer.|J'aime le chocolat
Der Hund bellt.|Die Katze ist schwarz.|Alle Hunde schlafen|DER VERTRAG IST NICHT GÜLTIG
El perro come.|No tengo dinero.|La casa es grande|Los niños juegan en el parque.
Il gatto dorme sul divano.|O cachorro está dormindo.|De kat slaapt op de bank.
Собака спит.|狗在睡觉。|犬が寝ている|개가 잔다|الكلب نائم|Ο σκύλος κοιμάται.|कुत्ता सो रहा है
Pies śpi na kanapie.|Köpek bahçede uyuyor.|Hunden sover på soffan.|Saya tidak makan nasi.
我用 iPhone 拍照。|Microsoft a racheté GitHub en 2018.|Paris est la capitale de la France."""
ENGLISH = """dog|Dogs bark|42|$5.00||Charles de Gaulle|Ludwig Mies van der Rohe|Los Angeles
Smith et al. 2020|de facto standard|José Müller|São Paulo|El Niño returns|café résumé
metformin lisinopril atorvastatin|kubectl apply -f nginx.yaml|x = foo(bar, baz)|lang: de
max_retries: 3|en, de, fr, es|The sign says 出口.|α = 0.05, Δt = 3 μs|NO SMOKING|Pt afebrile, no SOB
Der Spiegel reported losses|name: Иван Петров, city: Moscow, status: active|Men die in war
los angeles|rio de janeiro|I am anorexic.|I've never itemized"""


@pytest.mark.parametrize(
    ("texts", "english"), [(FOREIGN, False), (ENGLISH, True)], ids=["no", "yes"]
)
def test_short_texts(texts, english):
    assert [t for t in texts.replace("\n", "|").split("|") if is_english(t) != english] == []


def test_wikipedia_is_english_whatever_it_names(public_data):
    pairs = read_pairs(next((public_data / "prose").glob("wiki_dev*")))
    texts = [pair.hypothesis for pair, _ in zip(pairs, range(2000), strict=False)]
    assert sum(not is_english(text) for text in texts) <= 2
