from ..files import TableCommand


class Command(TableCommand):
    help = "Prints the standings of every stage that has been drawn, as CSV."
    table = "standings"
