"""Which files a submission lacks."""

import os

SUBMISSION_BASE = "/autograder/submission"


def check_submitted_files(paths: list[str], base: str = SUBMISSION_BASE) -> list[str]:
    return [path for path in paths if not os.path.isfile(os.path.join(base, path))]
