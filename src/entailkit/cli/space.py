"""`entailkit space`."""

from entailkit.cli import space_building, space_queries
from entailkit.cli.options import command_group

app = command_group("Build, inspect and exchange semantic spaces.")

app.command()(space_building.build)
app.command()(space_queries.info)
app.command()(space_queries.neighbours)
app.command("neighbors", hidden=True)(space_queries.neighbours)
app.command()(space_queries.similarity)
app.command()(space_queries.evaluate)
app.command()(space_queries.compose)
app.command()(space_queries.evaluate_composition)
app.command()(space_building.extend)
app.command()(space_building.compact)
app.command()(space_building.export)
app.command("import")(space_building.import_)
