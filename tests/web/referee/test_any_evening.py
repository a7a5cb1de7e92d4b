"""A hurried referee on bad wifi, at random but from a seed: the real page, outbox and server.

The model is a list of rounds with an undo stack. After every act the screen must show the model's
rounds, and whenever the wifi is back the server must hold them.
"""

from random import Random

import pytest

from scorekeeper.queries.scorecards import scorecard
from tests.events import make_event, match_of, play, stage, totals

pytestmark = pytest.mark.django_db(transaction=True)

# The server refuses a round with this total, as it may for a reason that no tablet can know.
REFUSED = 95
WIFI = """
const realFetch = fetch;
window.fetch = async (url, options) => {
  const wifi = localStorage.getItem("wifi");
  if (wifi === "down") throw new TypeError("no wifi");
  for (const [name, value] of options?.body ?? [])
    if (name.startsWith("total") && value === "95") options.body.set(name, "950");
  const answer = await realFetch(url, options);
  if (wifi === "deaf") throw new TypeError("no answer");
  return answer;
};
"""
SCREEN = """() => ({
  rounds: [...document.querySelectorAll("#rounds .saved li")].reverse().map((row) => [
    row.querySelector("b").textContent,
    row.querySelector(".round-winner:not([hidden])")?.getAttribute("aria-label") ?? "",
    ...[...row.querySelectorAll("[data-twenties]")].map((each) => Number(each.textContent)),
  ]),
  undo: document.querySelector(".undo:enabled small")?.textContent,
  redo: !document.querySelector(".redo").hidden,
  save: document.querySelector(".save").textContent,
  refusal: document.querySelector(".refusal").textContent,
  question: document.querySelector(".problem .mine")?.textContent,
  choices: [...document.querySelectorAll(".problem [data-choice]:not([hidden])")].map(
    (button) => button.dataset.choice),
})"""
AT_REST = """() => {
  const outbox = JSON.parse(localStorage.getItem("scorekeeper:outbox")) ?? [];
  return !outbox.length || outbox[0].problem;
}"""


def as_shown(rounds):
    return [
        [
            f"{max(a, b)} − {min(a, b)} = {abs(a - b)}",
            "Ane" if a > b else "Bo" if b > a else "",
            x,
            y,
        ]
        for a, b, x, y in rounds
    ]


class Evening:
    def __init__(self, tablet, actor, event, rng):
        self.page, self.actor, self.event, self.rng = tablet.page, actor, event, rng
        self.rounds, self.past, self.future = [], [], []
        self.wifi, self.is_disturbed, self.acts = "up", False, []
        self.page.add_init_script(WIFI)
        self.reload()
        self.click(".modes [data-mode=totals]")

    def click(self, selector):
        self.page.evaluate("selector => document.querySelector(selector).click()", selector)

    def screen(self):
        return self.page.evaluate(SCREEN)

    def stored(self):
        rounds = scorecard(match_of(self.event), 1).rounds
        return [(*round.totals, *round.twenties) for round in rounds]

    def made_up(self):
        a, b = self.rng.randrange(20, 65, 5), self.rng.randrange(20, 65, 5)
        return a, b, self.rng.randrange(2), self.rng.randrange(2)

    def enter(self, round):
        self.page.evaluate(
            """(values) => ["total_a", "total_b", "twenties_a", "twenties_b"].forEach((name, n) => {
                const input = document.querySelector(`[name=${name}]`);
                input.value = values[n];
                input.dispatchEvent(new Event("input", { bubbles: true }));
            })""",
            list(round),
        )
        self.click(".save")

    def did(self, label, rounds):
        self.past.append((label, self.rounds))
        self.rounds, self.future = rounds, []

    def changed(self, number, round):
        return [*self.rounds[: number - 1], round, *self.rounds[number:]]

    def save(self, round=None):
        round, number = round or self.made_up(), len(self.rounds) + 1
        assert self.screen()["save"] == f"Save round {number}"
        self.enter(round)
        self.did(f"Round {number}", [*self.rounds, round])

    def save_one_that_the_server_refuses(self):
        if self.wifi == "down":
            self.save((REFUSED, *self.made_up()[1:]))

    def slip(self):
        self.enter(self.rng.choice([(450, 25, 0, 0), (15, 10, 1, 0), (47, 5, 0, 0)]))
        assert self.screen()["refusal"]
        self.click(".undo")
        self.future = [None]

    def correct(self):
        if self.rounds:
            number, round = self.rng.randint(1, len(self.rounds)), self.made_up()
            self.click(f"#rounds a[data-number='{number}']")
            self.enter(round)
            self.did(f"The correction of round {number}", self.changed(number, round))

    def swap(self):
        if self.rounds:
            number = self.rng.randint(1, len(self.rounds))
            a, b, x, y = self.rounds[number - 1]
            self.click(f"#rounds .saved button[value='{number}']")
            self.did(f"The swap of round {number}", self.changed(number, (b, a, y, x)))

    def warn(self):
        self.click("[name=penalty][value=warning]")
        self.did("Warning to Ane", self.rounds)

    def give_a_walkover_by_mistake(self):
        self.click("[name=winner][value=b]")
        self.did("Walkover", self.rounds)
        self.undo()
        self.future = [None]

    def undo(self):
        if self.past:
            label, before = self.past.pop()
            assert self.screen()["undo"] == label
            self.click(".undo")
            self.future.append((label, self.rounds))
            self.rounds = before

    def redo(self):
        if self.future and self.future[-1] and not any(REFUSED in r for r in self.future[-1][1]):
            label, after = self.future.pop()
            assert self.screen()["redo"]
            self.click(".redo button")
            self.past.append((label, self.rounds))
            self.rounds = after

    def reload(self):
        if not self.is_disturbed and not (self.wifi == "deaf" and self.has_refused_round()):
            self.page.reload()
            self.page.wait_for_selector("body.scripted")

    def has_refused_round(self):
        return any(
            REFUSED in r for _label, rounds in [*self.past, ("", self.rounds)] for r in rounds
        )

    def lose_the_wifi(self):
        if not (self.is_disturbed or self.has_refused_round()):
            self.set_wifi(self.rng.choice(["down", "down", "deaf"]))

    def set_wifi(self, wifi):
        self.wifi = wifi
        self.page.evaluate(
            "(wifi) => { localStorage.wifi = wifi; dispatchEvent(new Event('pageshow')); }", wifi
        )

    def let_the_desk_add_a_round(self):
        if self.wifi == "up":
            self.reconnect()
            self.set_wifi("down")
            play(self.actor, match_of(self.event), totals(70, 65))
            self.is_disturbed = True

    def reconnect(self):
        """With no question and nobody else scoring, the model stays just as it was."""
        self.set_wifi("up")
        was_refused = self.has_refused_round()
        while True:
            self.page.wait_for_function(AT_REST, polling=10)
            screen = self.screen()
            if screen["refusal"]:
                assert self.is_disturbed or REFUSED in self.rounds.pop()
                self.click("[data-act=clear]")
            if not screen["question"]:
                break
            self.answer(screen)
        if self.is_disturbed:
            self.page.evaluate("dispatchEvent(new Event('offline'))")
            self.rounds = self.stored()
            shown = as_shown(self.rounds)
            self.page.wait_for_function(
                f"shown => JSON.stringify(({SCREEN})().rounds) === JSON.stringify(shown)", arg=shown
            )
        if self.is_disturbed or was_refused:
            self.past, self.future, self.is_disturbed = [], [], False
        assert self.stored() == self.rounds

    def answer(self, screen):
        choice = self.rng.choice(screen["choices"])
        self.acts.append(f"{screen['question']}: {choice}")
        mended = self.made_up()
        self.click(f".problem [data-choice={choice}]")
        if choice == "edit":
            self.enter(mended)
        if not self.is_disturbed:
            index = next(n for n, round in enumerate(self.rounds) if REFUSED in round)
            assert screen["question"].startswith(f"Round {index + 1}:")
            self.rounds = list(self.rounds)
            self.rounds[index : index + 1] = [mended] if choice == "edit" else []


ACTS = {
    Evening.save: 8,
    Evening.save_one_that_the_server_refuses: 3,
    Evening.slip: 1,
    Evening.correct: 3,
    Evening.swap: 2,
    Evening.warn: 1,
    Evening.give_a_walkover_by_mistake: 1,
    Evening.undo: 7,
    Evening.redo: 4,
    Evening.reload: 1,
    Evening.lose_the_wifi: 4,
    Evening.let_the_desk_add_a_round: 1,
    Evening.reconnect: 3,
}


@pytest.mark.parametrize("seed", range(2))
def test_the_server_ends_with_exactly_the_rounds_that_the_referee_last_saw(actor, tablet_at, seed):
    event = make_event(actor, ["Ane", "Bo"], stage(format="classic target=1000"))
    rng = Random(seed)
    evening = Evening(tablet_at(event), actor, event, rng)
    for act in [*rng.choices(list(ACTS), list(ACTS.values()), k=100), Evening.reconnect]:
        evening.acts.append(act.__name__)
        try:
            act(evening)
            assert evening.screen()["rounds"] == as_shown(evening.rounds)
        except Exception as failure:
            failure.add_note(f"After: {evening.acts[-25:]}")
            raise
    assert len(evening.stored()) > 2
