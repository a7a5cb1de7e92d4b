"""Who may use each route and each live screen. One that is missing here fails the tests."""

from typing import NamedTuple

OWNER = {"owner"}
OFFICERS = OWNER | {"officer"}
STAFF = OFFICERS | {"one of the meeting's staff"}
ORGANIZERS = STAFF | {"co-organizer"}
ACCOUNTS = ORGANIZERS | {"another event's organizer", "removed co-organizer", "removed officer"}
IN_THE_HALL = STAFF | {"holder of the meeting's card"}
OFFICIALS = ORGANIZERS | IN_THE_HALL | {"the board's referee"}
SCORERS = OFFICIALS | {"a player of the match"}
INSIDERS = SCORERS | {"another player", "another board's referee"}
ALL = INSIDERS | ACCOUNTS | {"anonymous", "revoked link", "another event's referee"}
# The API turns a bad token away even where none is needed.
GOOD_TOKENS = ALL - {"revoked link"}


class Rule(NamedTuple):
    """The roles that get in at a public event, at a private one, and to POST if that differs."""

    public: set[str]
    private: set[str] | None = None
    posting: set[str] | None = None

    def roles(self, method, is_private):
        if method == "POST" and self.posting is not None:
            return self.posting
        return self.private if is_private and self.private is not None else self.public


WATCHERS = Rule(ALL, private=INSIDERS)
# Their address is the proof.
SECRET_ROUTES = ("referee:redeem", "invitation", "entries:own", "entries:cancel", "entries:erase")
# A set-up link is spent once there is an account. The others stand for unknown API addresses.
CLOSED_ROUTES = ("setup", "api:api-root", "api:no_such_route")


def _each(rule, namespace, names):
    return {f"{namespace}:{name}" if namespace else name: rule for name in names.split()}


ROUTES = {
    **dict.fromkeys(SECRET_ROUTES, Rule(ALL)),
    **dict.fromkeys(CLOSED_ROUTES, Rule(set())),
    **_each(Rule(ALL), "", "home language sign-in sign-out rules/"),
    **_each(Rule(ALL), "", "data-health /time /healthz"),
    "change-password": Rule(ACCOUNTS),
    **_each(Rule(INSIDERS), "referee", "boards board matches rematch"),
    **_each(Rule(SCORERS), "referee", "match count photo photos"),
    # A kitchen game's secret address is the proof, for its page and for its screen.
    **dict.fromkeys(("kitchen:start", "kitchen:watch", "screen:game"), Rule(ALL)),
    "kitchen:switch": Rule(OWNER),
    **_each(Rule(ACCOUNTS), "organizer", "new quick-match roster"),
    **_each(Rule(ACCOUNTS), "", "officers new-meeting"),
    # Anyone else is told that they have no such organization.
    "change-organization": Rule(ACCOUNTS),
    "invite-organization": Rule(OWNER),
    "organization:page": Rule(ALL),
    **_each(Rule(ALL), "ratings", "singles doubles singles-csv doubles-csv"),
    **_each(Rule(ALL, private=IN_THE_HALL), "meeting", "programme results find person projector"),
    "seasons": Rule(ACCOUNTS),
    **_each(Rule(ALL, private=OFFICERS), "season", "table page projector print export"),
    **_each(Rule(ALL, private=OFFICERS), "season-screen", "standings projector"),
    **_each(Rule(OFFICERS), "season", "settings events publish final delete"),
    "meeting:reference": Rule(ALL, private=IN_THE_HALL),
    "follow": Rule(IN_THE_HALL),
    **_each(
        Rule(STAFF),
        "staff",
        """
        desk share-boards check-in arrive pay attendee divisions gather
        staff cards remove revoke invite cancel settings repeat archive
        """,
    ),
    **_each(Rule(OFFICERS), "staff", "take-out delete"),
    **_each(Rule(OFFICERS), "organizer", "player merge erase-contact delete"),
    **_each(
        Rule(ORGANIZERS),
        "organizer",
        """
        entrants add-regulars check-in close-check-in pair seeding categories
        team remove-team unpair-team reinstate-team fit-in withdraw team-link
        desk network put-back clock close-alert ties
        draw swap gone-home publish shorten top-four hand-over
        cards card matches match change-match confirm
        links player-scoring link revoke-link log take-back
        settings repeat add-stage stage remove-stage set-aside let-stand
        invite cancel-invitation remove-organizer
        """,
    ),
    **_each(WATCHERS, "entries", "enter poster calendar"),
    **_each(Rule(ALL, private=IN_THE_HALL), "entries", "meeting meeting-poster meeting-calendar"),
    **_each(Rule(ORGANIZERS), "registrations", "list decide pay export settings"),
    **_each(Rule(STAFF), "registrations", "meeting meeting-erase meeting-export"),
    "mirroring:page": Rule(ORGANIZERS, posting=OWNER),
    "mirroring:meeting-page": Rule(STAFF, posting=OWNER),
    "mirroring:status": Rule(ORGANIZERS),
    "mirroring:meeting-status": Rule(STAFF),
    **_each(Rule(OWNER), "mirroring", "fetch change meeting-change"),
    **_each(Rule(OFFICERS), "mirroring", "take-over meeting-take-over"),
    # Each reaches only the caller's own organization: see tests/mirroring.
    **_each(Rule(ACCOUNTS), "api", "mirror_manifest mirror_update hand_out"),
    "files:blank": Rule(ALL),
    "files:export": WATCHERS,
    **_each(Rule(ACCOUNTS), "files", "open-archive places tokens"),
    **_each(Rule(ORGANIZERS), "files", "index entrants results progress archive"),
    "files:backup": Rule(OWNER),
    **_each(WATCHERS, "public", "standings matches crosstables brackets twenties places"),
    **_each(WATCHERS, "public", "match photo replay projector strip rules"),
    **_each(WATCHERS, "player", "find person team record"),
    **_each(WATCHERS, "paper", "index by-name by-board brackets standings results rules"),
    **_each(Rule(ORGANIZERS), "paper", "boards scorecards"),
    **_each(Rule(ALL), "api", "openapi-json openapi-view"),
    **_each(Rule(GOOD_TOKENS, posting=ACCOUNTS), "api", "list_tournaments create"),
    **_each(Rule(GOOD_TOKENS, posting=ACCOUNTS), "api", "list_meetings create_meeting"),
    **_each(
        Rule(GOOD_TOKENS, private=IN_THE_HALL), "api", "read_meeting list_people meeting_results"
    ),
    **_each(Rule(STAFF), "api", "put_division share_boards repeat arrive move"),
    "api:list_organizations": Rule(ACCOUNTS),
    "api:read_organization": Rule(GOOD_TOKENS),
    **_each(
        Rule(GOOD_TOKENS, private=INSIDERS),
        "api",
        "read_tournament list_matches standings places twenties read_match enter",
    ),
    **_each(Rule(ORGANIZERS), "api", "draw decide_tie put_category"),
    **_each(Rule(SCORERS), "api", "record_round correct_round record_shot undo end_on_time"),
    "api:count_photo": Rule(SCORERS),
    **_each(Rule(OFFICIALS), "api", "declare_result record_incident"),
    **_each(Rule(STAFF), "meeting-screen", "desk check-in"),
    **_each(
        Rule(ALL, private=IN_THE_HALL),
        "meeting-screen",
        "standings programme results person projector",
    ),
    "screen:desk": Rule(ORGANIZERS),
    **_each(WATCHERS, "screen", "standings matches crosstables brackets twenties places"),
    **_each(WATCHERS, "screen", "table watch team projector strip"),
}
