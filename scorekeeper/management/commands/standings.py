from ..files import ExportCommand


class Command(ExportCommand):
    help = "Prints the standings of every stage that has been drawn, as CSV."
    export = "standings"
