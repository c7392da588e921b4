"""An animal shelter's admin site. Usage: shelter.py DATA_FOLDER PORT"""

import secrets
import sys

import uvicorn
from sqladmin import Admin, ModelView
from sqladmin.authentication import AuthenticationBackend
from sqladmin.filters import BooleanFilter, StaticValuesFilter
from sqlalchemy import Boolean, Column, Enum, ForeignKey, Integer, String, Text, create_engine
from sqlalchemy.orm import DeclarativeBase, Session, relationship
from starlette.applications import Starlette

SPECIES = ("Cat", "Dog", "Rabbit")
ANIMALS = [
    ("Biscuit", "Dog", 4, True, 0),
    ("Pepper", "Cat", 2, True, 1),
    ("Clover", "Rabbit", 1, False, 2),
    ("Rufus", "Dog", 11, True, 0),
    ("Miso", "Cat", 7, False, 1),
    ("Peppercorn", "Rabbit", 3, True, 2),
    ("Juno", "Dog", 6, False, 0),
    ("Shadow", "Cat", 9, True, 1),
    ("Shadow", "Dog", 5, True, 0),
    ("Waffles", "Dog", 8, True, 0),
    ("Duchess", "Cat", 15, True, 1),
    ("Thistle", "Rabbit", 2, True, 2),
    ("Otto", "Dog", 13, False, 0),
]


class Base(DeclarativeBase):
    id = Column(Integer, primary_key=True)
    name = Column(String(80), nullable=False)

    def __str__(self):
        return self.name


class Enclosure(Base):
    __tablename__ = "enclosure"
    capacity = Column(Integer, nullable=False)


class Animal(Base):
    __tablename__ = "animal"
    species = Column(Enum(*SPECIES), nullable=False)
    age = Column(Integer)
    vaccinated = Column(Boolean, nullable=False, default=False)
    enclosure_id = Column(ForeignKey("enclosure.id"))
    enclosure = relationship(Enclosure)


class Volunteer(Base):
    __tablename__ = "volunteer"
    email = Column(String(80), nullable=False)
    hours = Column(Integer)
    enclosure_id = Column(ForeignKey("enclosure.id"))
    enclosure = relationship(Enclosure)
    notes = Column(Text)


class AnimalAdmin(ModelView, model=Animal):
    column_list = column_details_list = ("id", "name", "species", "age", "vaccinated", "enclosure")
    column_searchable_list = ("name",)
    column_sortable_list = ("name", "age")
    column_filters = (StaticValuesFilter(Animal.species, [(s, s) for s in SPECIES]), BooleanFilter(Animal.vaccinated))


class VolunteerAdmin(ModelView, model=Volunteer):
    column_list = ("id", "name", "email", "hours")
    column_details_list = form_columns = ("name", "email", "hours", "enclosure", "notes")
    column_searchable_list = ("name", "email")
    column_default_sort = ("id", True)


class EnclosureAdmin(ModelView, model=Enclosure):
    column_list = ("name", "capacity")
    can_create = can_delete = False


class Login(AuthenticationBackend):
    async def login(self, request):
        form = await request.form()
        request.session["staff"] = (form["username"], form["password"]) == ("warden", "muddy-paws-31")
        return request.session["staff"]

    async def logout(self, request):
        request.session.clear()
        return True

    async def authenticate(self, request):
        return request.session.get("staff", False)


engine = create_engine(f"sqlite:///{sys.argv[1]}/shelter.db")
Base.metadata.create_all(engine)
with Session(engine) as db:
    pens = [Enclosure(name=n, capacity=c) for n, c in (("Kennels", 18), ("Cattery", 12), ("Hutches", 8))]
    db.add_all(pens)
    db.add_all(Animal(name=n, species=s, age=a, vaccinated=v, enclosure=pens[p]) for n, s, a, v, p in ANIMALS)
    db.add(Volunteer(name="Hana Novak", email="hana@example.test", hours=6, notes="Holds the spare key"))
    db.add(Volunteer(name="Dev Malhotra", email="dev@example.test", hours=16, enclosure=pens[0]))
    db.commit()

app = Starlette()
admin = Admin(app, engine, title="Fernside Shelter", authentication_backend=Login(secrets.token_hex()))
for view in (AnimalAdmin, VolunteerAdmin, EnclosureAdmin):
    admin.add_view(view)
uvicorn.run(app, host="127.0.0.1", port=int(sys.argv[2]), log_level="warning")
