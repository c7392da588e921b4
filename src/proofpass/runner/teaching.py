"""One run's use of its replay file: what it may repeat, and what it has learnt."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress

from msgspec import structs

from proofpass.browser.tab import Tab
from proofpass.grounding.admission.offers import objection
from proofpass.grounding.admission.sentences import Sentence
from proofpass.pilot.hands import Hands
from proofpass.pilot.person.picks import AbsentPerson
from proofpass.pilot.replay import blanks, files, places, upkeep
from proofpass.pilot.replay import pilot as replay_pilot
from proofpass.pilot.replay.files import Awaits, Lessons, SavedAction, SavedSentence, SavedStep
from proofpass.record.checks import Check
from proofpass.record.events import Compiled
from proofpass.record.remarks import Offer
from proofpass.record.undeclared import Undeclared
from proofpass.runner.options import ReplayUse, RunOptions
from proofpass.runner.sharing import Sharing
from proofpass.spec.errors import SpecError
from proofpass.spec.model import Spec, Step
from proofpass.spec.variables import expand


class RunReplay:
    def __init__(self, spec: Spec, values: Mapping[str, str], options: RunOptions, secrets: Undeclared) -> None:
        self._values, self._secrets, self._folder = values, secrets, options.home.replay_folder
        self._may_write = options.replay in (ReplayUse.LEARN, ReplayUse.AFRESH)
        self._taught: defaultdict[int, Lessons] = defaultdict(Lessons)
        """What an outside pilot worked out, by position."""
        self._stored, self._learnt, self._grows = Lessons(), Lessons(), not spec.steps
        self._picks = options.picks
        self._people: dict[int, AbsentPerson] = {}
        self._source = places.file_for(spec, self._folder)
        self.sharing = Sharing(spec, values, secrets, options.loan)
        self.problems: list[str] = []
        """What was wrong with the file, for the record."""
        try:
            if options.replay is not ReplayUse.OFF:
                self._source = upkeep.source_for(spec, self._folder)
                self._stored = files.load(self._source)
        except files.DamagedFile as error:
            self.problems.append(f"{error}, so it was not used")
            self._may_write &= not isinstance(error, files.NewerFile)
        if options.replay is ReplayUse.AFRESH:
            self._stored = Lessons()
        self.follow(spec)

    def follow(self, spec: Spec) -> None:
        """Also for a spec that grows as it runs."""
        self._spec, self._known = spec, blanks.for_spec(self._stored, spec)
        self.sharing.spec = spec

    def person_for(self, step: Step, hands: Hands) -> AbsentPerson:
        picks = [pick for pick in self._picks if pick.step == self._key(step)]
        self._people[hands.step.position] = AbsentPerson(hands, step.do, self._values, picks)
        return self._people[hands.step.position]

    async def offer_at(self, position: int, tab: Tab) -> Offer | None:
        person = self._people.pop(position, None)
        return await person.offer(tab) if person else None

    def _key(self, step: Step) -> tuple[str, int]:
        same = [other for other in self._spec.steps if other.do == step.do]
        return step.do, 1 + next(at for at, other in enumerate(same) if other is step)

    def _sentence_key(self, step: Step, at: int) -> tuple[str, int]:
        steps, words = self._spec.steps, step.expectations[at].sentence
        earlier = steps[: next(number for number, other in enumerate(steps) if other is step)]
        before = [*(each for other in earlier for each in other.expectations), *step.expectations[:at]]
        return words, 1 + sum(each.sentence == words for each in before)

    def saved_step(self, step: Step, marked_words: str, lent: SavedStep | None = None) -> SavedStep | None:
        if lent and lent.awaits and lent.awaits.wrote:
            return None
        # An approval is for one spec.
        lent = lent and structs.replace(lent, untried=True, awaits=None, approved=None)
        stored = lent or self._known.steps.get(self._key(step))
        saved = stored and files.with_values(stored, self._values)
        if saved and saved.only_for and not (saved := blanks.filled(saved, saved.only_for, self._words_if_known(step))):
            return None
        if saved and blanks.has_blank_value(saved):
            return None
        if stored and not (saved and self._fits(saved, step, marked_words)):
            if not lent:
                self.problems.append(f"the saved actions for “{step.do}” do not fit its words, so they were not used")
            return None
        return saved or None

    def _fits(self, saved: SavedStep, step: Step, marked_words: str) -> bool:
        if saved.taught_from is None:
            return replay_pilot.serves(saved, marked_words)
        so_far = self._spec.steps[: self._spec.steps.index(step) + 1]
        return replay_pilot.may_be_taught(saved, "\n".join(map(self._words_if_known, so_far)))

    def _words_if_known(self, step: Step) -> str:
        try:
            return expand(step.do, self._values)
        except SpecError:
            return ""

    def learn_step(self, step: Step, hands: Hands) -> None:
        key = self._key(step)
        earlier = self._known.steps.get(key)
        if hands.teacher:
            actions = tuple(SavedAction(*entry, hands.places.get(at)) for at, entry in enumerate(hands.done))
            taught = SavedStep(step.do, hands.teacher, actions, key[1], hands.taught_from, untried=True)
            taught = structs.replace(taught, approved=hands.approval)
            taught = files.as_taught(self.sharing.marked(taught), step.do, self._values)
            is_known = earlier and earlier.taught_from is not None and _essence(earlier) == _essence(taught)
            is_known = is_known and earlier and earlier.only_for == taught.only_for and not hands.approval
            self._taught[hands.step.position].steps[key] = earlier if earlier and is_known else taught
            self.sharing.keep(self._taught.values())
            return
        by = earlier.by if earlier and hands.pilot == replay_pilot.NAME else hands.pilot
        done = SavedStep(step.do, by, tuple(SavedAction(*entry) for entry in hands.done), key[1])
        repeatable = hands.repeatable and replay_pilot.serves(done, hands.step.words)
        if repeatable and (saved := files.with_variables(done, step.do, self._values)):
            # Ids and headings that differ on each run would make a change in git of every run.
            is_known = earlier and _essence(earlier) == _essence(saved) and not hands.has_repaired
            self._learnt.steps[key] = earlier if earlier and is_known else saved

    def learn_sentence(self, sentence: str, checks: tuple[Check, ...], by: str) -> None:
        """Saved checks count only if the sentence still reads as exactly them, so the reading always wins."""
        stored = self._known.sentences.get((sentence, 1))
        if stored and stored.taught:
            return
        saved = stored and files.with_values(stored, self._values)
        fresh = files.with_variables(SavedSentence(sentence, by, checks), sentence, self._values) if checks else None
        if stored and (not saved or saved.checks != checks) and stored != fresh:
            self.problems.append(f"the saved checks for “{sentence}” are not what it says, so they were not used")
        if fresh:
            self._learnt.sentences[sentence, 1] = fresh

    def taught_sentence(
        self, step: Step, at: int, sentence: Sentence, lent: SavedSentence | None = None
    ) -> SavedSentence | None:
        template, occurrence = self._sentence_key(step, at)
        first = self._known.sentences.get((template, 1))
        stored = (
            lent
            or self._known.sentences.get((template, occurrence))
            or (first if first and first.fits_any_page else None)
        )
        if stored is None or not stored.taught:
            return None
        saved = files.with_values(stored, self._values)
        if saved and saved.only_for and not (saved := blanks.filled(saved, saved.only_for, sentence.text)):
            return None
        if reason := objection(sentence, saved.checks, defines=saved.defines) if saved else "a variable is unknown":
            if not lent:
                self.problems.append(f"the saved checks for “{template}” were not used: {reason}")
            return None
        if not lent:
            self._known.sentences[template, occurrence] = structs.replace(stored, occurrence=occurrence)
        return saved

    def learn_taught_sentence(self, step: Step, made: Compiled) -> None:
        template, occurrence = key = self._sentence_key(step, made.expectation)
        taught = SavedSentence(
            template, made.by, made.checks, True, occurrence=occurrence, defines=made.defines, untried=True
        )
        self._taught[made.step].sentences[key] = files.as_taught(self.sharing.marked(taught), template, self._values)
        self.sharing.keep(self._taught.values())

    def mark(self, step: Step, position: int, expectation: int | None, awaits: Awaits | None) -> None:
        """Notes whether what was taught for the step's actions, or for one of its sentences, waits for a person."""
        for lessons in filter(None, (self._taught.get(position), self._known)):
            if expectation is None and (entry := lessons.steps.get(key := self._key(step))):
                lessons.steps[key] = structs.replace(entry, awaits=None if entry.approved else awaits)
            elif expectation is not None and (
                sentence := lessons.sentences.get(key := self._sentence_key(step, expectation))
            ):
                lessons.sentences[key] = structs.replace(sentence, awaits=None if sentence.approved else awaits)
            else:
                continue
            return

    def save(self, *, undisputed: bool, proven_until: int, has_passed: bool = False) -> int:
        """Steps that this run did not reach keep what was saved for them; words that left the spec are dropped.

        Teaching is dear, so what was taught up to the position `proven_until` is kept whatever came after it.
        Returns how many taught steps and sentences that is.
        """
        taught = [lessons for position, lessons in self._taught.items() if position <= proven_until]
        # A spec that stopped growing may yet have the words that it did not come to.
        has_stale = len(self._known) < len(self._stored) and not self._grows
        for lessons in (self._known, *taught) if has_passed else ():
            lessons.steps |= {key: structs.replace(each, untried=False) for key, each in lessons.steps.items()}
            lessons.sentences |= {key: structs.replace(each, untried=False) for key, each in lessons.sentences.items()}
        as_stored = blanks.for_spec(self._stored, self._spec)
        if not self._may_write or not (undisputed or taught or has_stale or self._known != as_stored):
            return 0
        if not undisputed:
            self._learnt = Lessons()
        for lessons in taught:
            self._learnt.steps |= lessons.steps
            self._learnt.sentences |= lessons.sentences
        merged = Lessons(self._known.steps | self._learnt.steps, self._known.sentences | self._learnt.sentences)
        lessons, is_own = blanks.for_spec(merged, self._spec), self._source == places.file_for(self._spec, self._folder)
        is_numbered_alike = lessons.numbering == self._stored.numbering
        if not (is_own and is_numbered_alike and lessons == as_stored and len(lessons) == len(self._stored) > 0):
            upkeep.store(self._spec, self._folder, lessons, self._secrets)
        if self._source == places.format_1_file_for(self._spec, self._folder):
            self._retire_source()
        return sum(map(len, taught))

    def _retire_source(self) -> None:
        """In format 1 two specs could share a file, and two live tests could not."""
        if self._grows:
            self._source.unlink(missing_ok=True)
        elif self._source.exists():
            with suppress(files.DamagedFile):
                upkeep.take_out_secrets(self._source)


def tidy_replay_files(specs: Sequence[Spec], options: RunOptions) -> None:
    if options.replay in (ReplayUse.LEARN, ReplayUse.AFRESH):
        upkeep.tidy(options.home.replay_folder, specs)


def _essence(step: SavedStep) -> list[object]:
    return [
        (entry.clause, structs.replace(action, target=None), target and (target.role, target.name, target.row))
        for entry in step.actions
        for action, target in [(entry.action, entry.action.target)]
    ]
