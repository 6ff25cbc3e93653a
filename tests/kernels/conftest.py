import pytest

from entailkit.syntax import Tree


@pytest.fixture(scope="session")
def random_tree():
    """Small trees over so few labels that they share many fragments. Heads are random."""

    def grow(random, words, depth):
        if depth == 0 or random.random() < 0.25:
            words.append(random.choice("xy"))
            return Tree(random.choice("NV"), (Tree(words[-1], position=len(words) - 1),))
        children = tuple(grow(random, words, depth - 1) for _ in range(random.choice([1, 2, 2])))
        return Tree(random.choice("SP"), children, random.randrange(len(children)))

    return lambda random, depth=3: grow(random, [], depth)
