"""A small app with sessions, bookings, two-factor codes and e-mail, for what spans steps, users and runs."""

import secrets
import smtplib
import threading
from contextlib import contextmanager
from email.message import EmailMessage
from html import escape
from http.cookies import SimpleCookie
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import pyotp

PASSWORD, TOTP_KEY = "tr0ub4dor-and-3", "JBSWY3DPEHPK3PXPJBSWY3DPEHPK3PXP"


def _form(action, button, *labels):
    fields = "".join(
        f'<p><label>{label} <input name="{label}" type="{"password" if label == "Password" else "text"}"></label>'
        for label in labels
    )
    return f'<form method="post" action="{action}">{fields}<button>{button}</button></form>'


class Club(ThreadingHTTPServer):
    def __init__(self, smtp_port):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url, self.smtp_port = f"http://127.0.0.1:{self.server_port}", smtp_port
        self.sessions, self.bookings, self.sign_ins, self.codes = {}, {}, [], set()
        self.heard = []
        """The path and the headers of each request."""
        self.expire_at = ""
        """A path whose next request ends every session."""

    def send_mail(self, to, subject, text, html=""):
        message = EmailMessage()
        message["From"], message["To"], message["Subject"] = "club@club.test", to, subject
        message.set_content(text)
        if html:
            message.add_alternative(html, subtype="html")
        with smtplib.SMTP("127.0.0.1", self.smtp_port, local_hostname="localhost") as smtp:
            smtp.send_message(message)


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        club, address = self.server, urlsplit(self.path)
        club.heard.append((address.path, self.headers))
        if club.expire_at == address.path:
            club.expire_at, club.sessions = "", {}
        cookie = SimpleCookie(self.headers.get("Cookie", "")).get("session")
        self.session = cookie.value if cookie else ""
        self.user = club.sessions.get(self.session)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        page = getattr(self, f"{self.command.lower()}_{address.path.split('/')[1] or 'home'}", None)
        self.extra = {}
        html = page({key: escape(value) for key, value in parse_qsl(body or address.query)}) if page else ""
        head = '<!doctype html><meta charset="utf-8"><title>Club</title><link rel="icon" href="data:,">'
        self.send_response(303 if "Location" in self.extra else 401 if "WWW-Authenticate" in self.extra else 200)
        for name, value in {"Content-Type": "text/html", "Cache-Control": "no-store", **self.extra}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(f"{head}{html or ''}".encode())

    do_POST = do_GET

    def get_home(self, _):
        who = f"Signed in as {self.user}" if self.user else '<a href="/signin">Sign in</a>'
        return f"<h1>Tennis club</h1><p>{who}</p><script>fetch('/ping?token={self.session}')</script>"

    def get_signin(self, _):
        return f"<h1>Sign in</h1>{_form('/signin', 'Sign in', 'Username', 'Password')}"

    def post_signin(self, form):
        self.server.sign_ins.append(form["Username"])
        if form["Password"] != PASSWORD:
            return '<h1>Sign in</h1><p role="alert">Wrong password</p>'
        session = f"s1{secrets.token_hex(16)}"
        self.server.sessions[session] = form["Username"]
        self.extra = {"Location": "/", "Set-Cookie": f"session={session}; HttpOnly"}
        return None

    def get_bookings(self, _):
        rows = "".join(
            f'<tr><td>{number}<td>{who}<td>{day}<td><form method="post" action="/remove">'
            f'<button name="n" value="{number}">Remove</button></form>'
            for number, (who, day) in self.server.bookings.items()
        )
        table = f"<table><thead><tr><th>Number<th>Member<th>Day<th></thead>{rows}</table>"
        count = f'<p>Courts booked: <b data-testid="booked">{len(self.server.bookings)}</b></p>'
        return f"<h1>Bookings</h1>{count}{table}{_form('/book', 'Book', 'Day')}"

    def post_book(self, form):
        number = f"B-{1000 + secrets.randbelow(9000)}"
        self.server.bookings[number] = (self.user or "a guest", form["Day"])
        return f"<h1>Court booked</h1><p>Your booking number is {number}.</p><p>Booked by {self.user or 'a guest'}</p>"

    def post_remove(self, form):
        del self.server.bookings[form["n"]]
        self.extra = {"Location": "/bookings"}

    def get_vault(self, _):
        return f"<h1>Locker</h1>{_form('/vault', 'Verify', 'Code')}"

    def post_vault(self, form):
        is_right = pyotp.TOTP(TOTP_KEY).verify(form["Code"], valid_window=1) or form["Code"] in self.server.codes
        self.server.codes.add(form["Code"])
        return f"<h1>{'Locker opened' if is_right else 'Wrong code'}</h1>"

    def get_join(self, _):
        return f"<h1>Join</h1>{_form('/join', 'Join', 'Email')}"

    def post_join(self, form):
        club, code, link = self.server, f"{secrets.randbelow(10**6):06}", f"{self.server.url}/confirm?k=7"
        club.codes.add(code)
        html = f'<a href="{link}">Confirm your address</a> <a href="{club.url}/stop">Unsubscribe</a>'
        club.send_mail(form["Email"], "Welcome to the club", f"Confirm your address: {link}", html)
        club.send_mail(form["Email"], "Your locker", f"Your code is {code}.\nIt lasts 15 minutes. © 2026 Club")
        return "<h1>Check your inbox</h1>"

    def get_confirm(self, _):
        return "<h1>Address confirmed</h1>"

    def get_staff(self, _):
        if "Authorization" not in self.headers:
            self.extra = {"WWW-Authenticate": "Basic"}
        other = f"http://localhost:{self.server.server_port}"
        facts = "[innerWidth, navigator.language, Intl.DateTimeFormat().resolvedOptions().timeZone].join(' ')"
        return (
            '<meta name="viewport" content="width=device-width"><h1>Staff</h1><p id="f"></p>'
            f'<img src="{other}/elsewhere" alt=""><img src="/away" alt=""><script>f.textContent = {facts}</script>'
            '<a href="/popup" target="_blank">Rota</a>'
        )

    def get_away(self, _):
        self.extra = {"Location": f"http://localhost:{self.server.server_port}/redirected"}

    def get_popup(self, _):
        return "<h1>This week's rota</h1>"


@contextmanager
def running_club(smtp_port=0):
    with Club(smtp_port) as club:
        threading.Thread(target=club.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
        yield club
        club.shutdown()
