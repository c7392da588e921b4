from proofpass.api.live import LiveTest
from proofpass.api.results import Failed, Incomplete, Result, WrongCall
from proofpass.api.session import Session
from proofpass.record.events import Verdict

__version__: str
__all__ = ["Failed", "Incomplete", "LiveTest", "Result", "Session", "Verdict", "WrongCall"]
