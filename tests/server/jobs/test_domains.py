from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone
from loopback_site import website

from proofpass.server.core.projects import create_project
from proofpass.server.jobs import domains
from proofpass.server.jobs.models import PROOF_LIFE


@pytest.fixture
def proven(project, names):
    domain = domains.claim(project, "zone.test")
    names.records["_proofpass.zone.test", "TXT"] = [f'"{domain.token}"']
    return domains.check(domain)


def may_open(project, url="https://www.zone.test/"):
    return domains.guard_for(project).may_open(url)


def let_pass(project, time):
    then = timezone.now() - time
    project.domains.update(proven_at=then, checked_at=then, check_at=then + domains.CHECK_EVERY)


def test_a_token_proves_one_domain_for_one_project(project, proven, names):
    other = create_project("Other", None)
    names.records["_proofpass.second.test", "TXT"] = [f'"{proven.token}"']
    assert not domains.check(domains.claim(other, "zone.test")).is_verified
    assert not domains.check(domains.claim(project, "second.test")).is_verified
    assert (may_open(project), may_open(other), may_open(project, "https://second.test/")) == (True, False, False)
    assert domains.claim(project, "HTTPS://Zone.test/").token == proven.token


def test_a_file_proves_its_own_site_while_it_is_there(project):
    with website() as web:
        domain, url = domains.claim(project, str(web.site)), f"http://{web.site}/"
        web.text = domain.token
        assert "allow-list" in domains.check(domain).problem
        domains.allow(f"127.0.0.1:{web.site.port}", by="ada")
        assert (domains.check(domain).method, domain.problem) == ("file", "")
        assert (may_open(project, url), may_open(project, "http://shop.test/")) == (True, False)
        web.text = ""
        assert not domains.check(domain).is_verified
        assert not may_open(project, url)


def test_a_proof_that_is_taken_away_lapses_at_its_next_check_and_can_come_back(project, proven, names):
    record = names.records.pop(("_proofpass.zone.test", "TXT"))
    domains.check_next_due()
    assert may_open(project)
    let_pass(project, domains.CHECK_EVERY)
    domains.check_next_due()
    assert not may_open(project)
    assert "no TXT record" in project.domains.get().problem

    names.records["_proofpass.zone.test", "TXT"] = record
    let_pass(project, domains.CHECK_EVERY)
    domains.check_next_due()
    assert may_open(project)


def test_a_proof_outlasts_failing_name_servers_for_a_while(project, proven, names):
    names.failing = True
    let_pass(project, domains.CHECK_EVERY)
    domains.check_next_due()
    assert may_open(project)
    let_pass(project, PROOF_LIFE)
    assert not may_open(project)


def test_a_proof_that_nobody_checked_for_long_is_checked_before_a_run(project, proven):
    let_pass(project, PROOF_LIFE + timedelta(days=30))
    assert may_open(project)


def test_loopback_is_open_only_where_the_server_said_that_it_is_single_user(project, settings):
    assert not may_open(project, "http://localhost:8250/")
    settings.PROOFPASS = replace(settings.PROOFPASS, database_url="sqlite:///any")
    domains.note_how_served()
    assert may_open(project, "http://localhost:8250/")
    settings.PROOFPASS = replace(settings.PROOFPASS, public_url="https://proofpass.test")
    domains.note_how_served()
    assert not may_open(project, "http://localhost:8250/")
