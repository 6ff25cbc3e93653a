new ClaimsView(
  document.getElementById("report"),
  JSON.parse(document.getElementById("data").textContent),
).chooseWorst();
