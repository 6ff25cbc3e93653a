"""`entailkit space`."""

from entailkit.cli.options import command_group

app = command_group("Build, inspect and exchange semantic spaces.")
