"""An equipment register on Flask-Admin: `register.py PORT DATA_DIR` seeds it and serves it."""

import sys
from datetime import date

from flask import Flask
from flask_admin import Admin
from flask_admin.contrib.sqla import ModelView
from flask_admin.theme import Bootstrap4Theme
from flask_sqlalchemy import SQLAlchemy

app = Flask(__name__, instance_path=sys.argv[2])
app.config.update(SECRET_KEY="evaluation-only", SQLALCHEMY_DATABASE_URI=f"sqlite:///{sys.argv[2]}/register.db")
db = SQLAlchemy(app)


class Named:
    id = db.Column(db.Integer, primary_key=True)
    name = db.Column(db.String(80), nullable=False)

    def __str__(self):
        return self.name


class Office(Named, db.Model):
    city = db.Column(db.String(40))
    desks = db.Column(db.Integer)


class Employee(Named, db.Model):
    email = db.Column(db.String(80), unique=True, nullable=False)
    remote = db.Column(db.Boolean, default=False)
    office_id = db.Column(db.ForeignKey("office.id"))
    office = db.relationship(Office)


class Device(Named, db.Model):
    kind = db.Column(db.Enum("Laptop", "Monitor", "Phone"))
    cost = db.Column(db.Numeric(8, 2))
    bought = db.Column(db.Date)
    notes = db.Column(db.Text)
    owner_id = db.Column(db.ForeignKey("employee.id"))
    owner = db.relationship(Employee)


class OfficeView(ModelView):
    can_delete = False
    column_searchable_list = ("name", "city")
    create_modal = edit_modal = True
    column_list = form_columns = ("name", "city", "desks")


class EmployeeView(ModelView):
    column_list = form_columns = ("name", "email", "office", "remote")
    column_searchable_list = ("name", "email")
    column_editable_list = ("email",)


class DeviceView(ModelView):
    page_size = 10
    can_view_details = True
    column_list = ("name", "kind", "cost", "bought", "owner")
    column_details_list = form_columns = (*column_list, "notes")
    column_searchable_list = ("name",)
    column_filters = ("kind", "cost")


def seed():
    offices = [("Canal House", "Utrecht", 24), ("Old Mint", "Porto", 8), ("Tram Depot", "Graz", 124)]
    offices = [Office(name=name, city=city, desks=desks) for name, city, desks in offices]
    people = ["Anouk Visser", "Bruno Teles", "Clara Huber", "Dev Raman", "Clara Hubert", "Femi Adeyemi"]
    people = [
        Employee(name=name, email=name.lower().replace(" ", ".") + "@example.test", office=offices[i % 3], remote=i > 3)
        for i, name in enumerate(people)
    ]
    db.session.add_all(offices + people)
    for kind, model, count, cost in (
        ("Laptop", "Kestrel", 9, 900),
        ("Monitor", "Vista", 8, 200),
        ("Phone", "Pico", 6, 400),
    ):
        for n in range(1, count + 1):
            fields = {"cost": cost + 25.5 * n, "bought": date(2023, n, 10), "notes": f"Stored in cabinet {n + 10}"}
            db.session.add(Device(name=f"{model} {n}", kind=kind, owner=people[n % 6], **fields))
    db.session.commit()


admin = Admin(app, name="Equipment register", theme=Bootstrap4Theme())
admin.add_view(DeviceView(Device, db, name="Devices"))
admin.add_view(EmployeeView(Employee, db, name="Employees", category="Company"))
admin.add_view(OfficeView(Office, db, name="Offices", category="Company"))
with app.app_context():
    db.create_all()
    seed()
app.run("127.0.0.1", int(sys.argv[1]))
