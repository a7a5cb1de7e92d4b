from ..files import TableCommand


class Command(TableCommand):
    help = "Prints a tournament's entrants in entry order, as CSV."
    table = "entrants"
