from ...access.actors import OPERATOR
from ...models import KitchenGame, Tournament
from ..change import writing
from ..events.deleting import delete_tournament


def clear_abandoned_games() -> None:
    """With their players. One transaction each, so that a referee waits for one at most."""
    abandoned = KitchenGame.objects.abandoned()
    for pk in list(abandoned.values_list("tournament", flat=True)):
        with writing():
            # Meanwhile somebody may have played on, or another worker cleared it.
            locked = Tournament.objects.select_for_update().filter(pk=pk).first()
            if locked and abandoned.filter(tournament=locked).exists():
                delete_tournament(OPERATOR, locked)
