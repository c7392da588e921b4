"""The runs that `proofpass demo` shows, and how each must come out."""

from collections.abc import AsyncIterator
from dataclasses import dataclass, replace
from pathlib import Path

from proofpass.demo import SPECS
from proofpass.demo.builds import Build
from proofpass.demo.shop import serve
from proofpass.demo.users import User
from proofpass.judge.judgement import Judgement
from proofpass.record.events import Verdict
from proofpass.runner.options import RunOptions
from proofpass.runner.results import Progress
from proofpass.runner.suite import run_specs
from proofpass.spec.loading import load_specs


@dataclass(frozen=True)
class Scene:
    title: str
    story: str
    spec: Path
    build: Build
    user: User
    claimed: Verdict
    verdict: Verdict
    stopped_at: int | None = None
    gates: tuple[str, ...] = ()

    def came_out(self, judgement: Judgement) -> bool:
        told = (self.claimed, self.verdict, self.stopped_at, self.gates)
        return told == (judgement.claimed, judgement.verdict, judgement.stopped_at, judgement.gates)


A_PASS = Scene(
    "A pass",
    "The test signs in, adds a mug and applies a 10% promo code. The shop works.",
    SPECS / "promo.yaml",
    Build.GOOD,
    User.ADA,
    claimed=Verdict.PASSED,
    verdict=Verdict.PASSED,
)
A_BUG = Scene(
    "A real bug",
    "The same test, on a build where the code takes 20% off.",
    SPECS / "promo.yaml",
    Build.PROMO_TAKES_DOUBLE,
    User.ADA,
    claimed=Verdict.FAILED,
    verdict=Verdict.FAILED,
    stopped_at=3,
)
A_FALSE_GREEN = Scene(
    "A false green",
    "Now Apply is a dead button, and the test only expects no error. None shows, so an ordinary runner passes it.",
    Path(__file__).parent / "showcase" / "promo-accepted.yaml",
    Build.GOOD,
    User.DEAD_BUTTON,
    claimed=Verdict.PASSED,
    verdict=Verdict.INCOMPLETE,
    stopped_at=3,
    gates=("step-changed-nothing",),
)
SCENES = (A_PASS, A_BUG, A_FALSE_GREEN)


def _near(path: Path) -> Path:
    """Relative where it is under the current folder, as in a checkout."""
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


async def play(scene: Scene, options: RunOptions) -> AsyncIterator[Progress]:
    with serve(scene.build) as base_url:
        specs = load_specs([_near(scene.spec)], base_url=base_url, overrides={"user": scene.user.value}, environ={})
        async for progress in run_specs(specs, replace(options, build=scene.build.value)):
            yield progress
