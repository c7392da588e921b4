"""A music school's instruments and repairs, on Flask-AppBuilder's stock pages."""

import secrets
import sys
from datetime import date

from flask import Flask
from flask_appbuilder import AppBuilder, Model, ModelView
from flask_appbuilder.models.sqla.base import SQLA
from flask_appbuilder.models.sqla.interface import SQLAInterface
from sqlalchemy import Boolean, Column, Date, ForeignKey, Integer, String, Text
from sqlalchemy.orm import relationship

BRANCHES = (
    ("Canal Street", "Imke Roos", 6),
    ("Hillside", "Tomas Okafor", 4),
    ("Old Mill", "Priya Lund", 9),
)
INSTRUMENTS = (
    ("Accordion", "Keyboard", "Old Mill", 34),
    ("Alto saxophone", "Woodwind", "Canal Street", 29),
    ("Banjo", "Strings", "Hillside", 14),
    ("Bassoon", "Woodwind", "Old Mill", 48),
    ("Cello", "Strings", "Canal Street", 38),
    ("Clarinet", "Woodwind", "Hillside", 17),
    ("Cornet", "Brass", "Hillside", 16),
    ("Double bass", "Strings", "Old Mill", 52),
    ("Euphonium", "Brass", "Canal Street", 31),
    ("Flute", "Woodwind", "Canal Street", 15),
    ("French horn", "Brass", "Old Mill", 40),
    ("Glockenspiel", "Percussion", "Hillside", 9),
    ("Harp", "Strings", "Old Mill", 65),
    ("Mandolin", "Strings", "Canal Street", 12),
    ("Marimba", "Percussion", "Old Mill", 55),
    ("Oboe", "Woodwind", "Canal Street", 33),
    ("Snare drum", "Percussion", "Hillside", 8),
    ("Tenor saxophone", "Woodwind", "Old Mill", 36),
    ("Trombone", "Brass", "Hillside", 22),
    ("Trumpet", "Brass", "Canal Street", 18),
    ("Tuba", "Brass", "Old Mill", 44),
    ("Viola", "Strings", "Hillside", 21),
    ("Violin", "Strings", "Canal Street", 19),
)
REPAIRS = (
    ("Straighten the bridge", "Cello", date(2025, 2, 3), 45, True),
    ("Replace two pads", "Clarinet", date(2025, 2, 17), 28, False),
    ("Free the second valve", "Tuba", date(2025, 3, 6), 60, False),
    ("Rehair the bow", "Cello", date(2025, 3, 21), 70, False),
)


class Branch(Model):
    __tablename__ = "branch"
    id = Column(Integer, primary_key=True)
    name = Column(String(60), unique=True, nullable=False)
    manager = Column(String(60))
    rooms = Column(Integer)

    def __repr__(self):
        return self.name


class Instrument(Model):
    __tablename__ = "instrument"
    id = Column(Integer, primary_key=True)
    name = Column(String(60), unique=True, nullable=False)
    family = Column(String(30), nullable=False)
    monthly_fee = Column(Integer, nullable=False)
    branch_id = Column(ForeignKey("branch.id"), nullable=False)
    branch = relationship(Branch)

    def __repr__(self):
        return self.name


class Repair(Model):
    __tablename__ = "repair"
    id = Column(Integer, primary_key=True)
    summary = Column(String(120), nullable=False)
    reported = Column(Date)
    cost = Column(Integer)
    finished = Column(Boolean, default=False)
    notes = Column(Text)
    instrument_id = Column(ForeignKey("instrument.id"), nullable=False)
    instrument = relationship(Instrument)

    def __repr__(self):
        return self.summary


class RepairView(ModelView):
    route_base = "/repairs"
    datamodel = SQLAInterface(Repair)
    base_order = ("id", "desc")

    def __init__(self):
        self.list_columns = ["summary", "instrument", "reported", "cost", "finished"]
        self.show_columns = [*self.list_columns, "notes"]
        self.add_columns = self.edit_columns = self.show_columns
        super().__init__()


class InstrumentView(ModelView):
    route_base = "/instruments"
    datamodel = SQLAInterface(Instrument)
    base_order = ("name", "asc")
    page_size = 10

    def __init__(self):
        self.list_columns = ["name", "family", "branch", "monthly_fee"]
        self.show_columns = self.add_columns = self.edit_columns = self.list_columns
        self.related_views = [RepairView]
        super().__init__()


class BranchView(ModelView):
    route_base = "/branches"
    datamodel = SQLAInterface(Branch)
    base_order = ("name", "asc")

    def __init__(self):
        self.list_columns = ["name", "manager", "rooms"]
        self.related_views = [InstrumentView]
        super().__init__()


def seed(session):
    branches = {name: Branch(name=name, manager=manager, rooms=rooms) for name, manager, rooms in BRANCHES}
    instruments = {
        name: Instrument(name=name, family=family, branch=branches[branch], monthly_fee=fee)
        for name, family, branch, fee in INSTRUMENTS
    }
    session.add_all([*branches.values(), *instruments.values()])
    for summary, name, day, cost, finished in REPAIRS:
        session.add(Repair(summary=summary, instrument=instruments[name], reported=day, cost=cost, finished=finished))
    session.commit()


def main(port, database):
    app = Flask(__name__)
    app.config.update(
        APP_NAME="Larkfield Music School",
        SECRET_KEY=secrets.token_hex(),
        SQLALCHEMY_DATABASE_URI=f"sqlite:///{database}",
        # Every spec signs in, so the default hash would take most of the server's time.
        FAB_PASSWORD_HASH_METHOD="pbkdf2:sha256:1000",
    )
    with app.app_context():
        db = SQLA(app)
        builder = AppBuilder(app, db.session)
        Model.metadata.create_all(db.engine)
        builder.add_view(RepairView, "Repairs", category="Workshop")
        builder.add_view(InstrumentView, "Instruments", category="Stock")
        builder.add_view(BranchView, "Branches", category="Stock")
        admin = builder.sm.find_role("Admin")
        builder.sm.add_user("nora", "Nora", "Quist", "nora@example.org", admin, "rosin-and-reeds")
        seed(db.session)
    app.run("127.0.0.1", port)


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2])
