"""What the two private servers share: a log file, and a wait until they answer."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import IO

from cardclub.hosting.child import Child, wait_for
from cardclub.hosting.problems import HostingProblem

LONGEST_LOG = 5_000_000
START_SECONDS = 300.0  # Recovery after a crash may have much to replay.


class Server(Child, ABC):
    @abstractmethod
    def answers(self) -> bool: ...

    @property
    def log_file(self) -> Path:
        return self.home.logs / f"{self.name}.log"

    def open_log(self) -> IO[bytes]:
        if self.log_file.exists() and self.log_file.stat().st_size > LONGEST_LOG:
            self.log_file.replace(self.log_file.with_suffix(".old.log"))
        return self.log_file.open("ab")

    def wait_until_ready(self) -> None:
        if not wait_for(lambda: not self.running or self.answers(), START_SECONDS) or (
            not self.running
        ):
            raise self.failure()

    def failure(self) -> HostingProblem:
        lines = self.log_file.read_text(errors="replace").strip().splitlines()[-5:]
        telling = [line for line in lines if "FATAL" in line or "error" in line] or lines
        cause = telling[-1].strip() if telling else "it said nothing"
        return HostingProblem(
            f"The club's {self.name} server did not start ({cause}): see {self.log_file}."
        )
