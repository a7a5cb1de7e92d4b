from ..files import ExportCommand


class Command(ExportCommand):
    help = "Prints a tournament's entrants in entry order, as CSV."
    export = "entrants"
