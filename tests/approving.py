from proofpass.files import write_atomically
from proofpass.oracles.baselines import baseline_files


def approve(runner, finished):
    for file in baseline_files(finished.record):
        write_atomically(runner.home.baselines_folder / file.path, file.content)


def expecting(*expectations, top=""):
    return f"{top}steps:\n  - timeout: 0.5\n    expect:\n" + "".join(f"      - {text}\n" for text in expectations)


def outcomes(finished):
    return [result.outcome for step in finished.judgement.steps for result in step.checks]
