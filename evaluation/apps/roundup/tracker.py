"""`tracker.py HOME PORT` seeds an initialised Roundup tracker and serves it under /tracker/."""

import sys
from socketserver import ThreadingMixIn
from wsgiref.simple_server import WSGIServer, make_server
from wsgiref.util import shift_path_info

from roundup import date, instance, password
from roundup.cgi.wsgi_handler import RequestDispatcher

# Title, priority, status, assignee, keyword, first message.
ISSUES = [
    ("Checkout times out on large baskets", "critical", "in-progress", "mira", "payments", "Seen with 40 items."),
    ("Invoice PDF has the wrong VAT rate", "urgent", "chatting", "tomas", "payments", "It prints 19% and not 21%."),
    ("Invoice email is sent twice", "bug", "testing", "mira", "mail", "The retry job does not check for success."),
    ("Logo is blurry on tablets", "bug", "unread", None, "design", "We only ship the small bitmap."),
    ("Add a dark theme", "wish", "deferred", None, "design", "Several customers have asked."),
    ("Export orders as CSV", "feature", "need-eg", "tomas", "reports", "Accounting needs it monthly."),
    ("Invoice numbers skip a value", "bug", "resolved", "tomas", "payments", "Caused by a rolled back order."),
    ("Password reset link expires early", "urgent", "in-progress", "mira", "mail", "It lasts 5 minutes."),
    ("Export customers as CSV", "feature", "unread", None, "reports", "Marketing would like this."),
]


class Server(ThreadingMixIn, WSGIServer):
    daemon_threads = True
    request_queue_size = 64


def seed(home):
    db = instance.open(home).open("admin")
    db.tx_Source = "cli"
    for name, realname, phone in (("mira", "Mira Kovac", "555-0141"), ("tomas", "Tomas Lind", "555-0172")):
        secret = password.Password("paper-lantern-3", config=db.config)
        address = f"{name}@example.test"
        db.user.create(username=name, realname=realname, phone=phone, address=address, roles="User", password=secret)
    for keyword in sorted({issue[4] for issue in ISSUES}):
        db.keyword.create(name=keyword)
    for title, priority, status, assignee, keyword, text in ISSUES:
        message = db.msg.create(content=text, author="1", date=date.Date("."))
        db.issue.create(
            title=title, priority=priority, status=status, assignedto=assignee, keyword=[keyword], messages=[message]
        )
    db.commit()
    db.close()


def application(environ, start_response):
    if shift_path_info(environ) != "tracker":
        start_response("404 Not Found", [("Content-Type", "text/plain")])
        return [b"The tracker is at /tracker/."]
    return RequestDispatcher(sys.argv[1])(environ, start_response)


seed(sys.argv[1])
make_server("127.0.0.1", int(sys.argv[2]), application, Server).serve_forever()
