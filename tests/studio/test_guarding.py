"""Only the studio's own page is obeyed, and it writes over nothing that it has not read."""

import aiohttp
import pytest
from studio_pages import shows

from proofpass.spec.binding import Given
from proofpass.spec.editing import ChangedOnDisk
from proofpass.spec.errors import UnreadableSpecs
from proofpass.spec.project import ProjectChoice
from proofpass.studio.suite import Suite

SPEC = "name: A test\nurl: /\nsteps:\n  - expect: {text: Tickets}\n"


def test_a_command_needs_the_token_the_origin_and_the_host(at_the_desk):
    async def work(person):
        origin, _, token = person.address.partition("/#")
        right = {"Origin": origin, "Authorization": f"Bearer {token}"}
        async with aiohttp.ClientSession(origin) as client:

            async def status(headers, path="/api/suite/cancel", method="POST"):
                async with client.request(method, path, headers=headers, data="{") as reply:
                    assert "frame-ancestors 'none'" in reply.headers["Content-Security-Policy"]
                    return reply.status

            assert await status(right) == 200
            assert await status(right, "/api/suite/run") == 400
            assert await status(right, "/api/steps/pause") == 409
            assert await status({"Origin": origin}) == 401
            assert await status(right | {"Authorization": "Bearer é"}) == 401
            assert await status({"Origin": origin}, "/api/socket", "GET") == 401
            assert await status({"Authorization": right["Authorization"]}) == 403
            assert await status(right | {"Origin": person.served.url}) == 403
            assert await status(right | {"Host": "rebound.test", "Origin": "http://rebound.test"}) == 403
            assert await status({}, "/%2e%2e/server.py", "GET") == 404

        visit = f"name: visit\nurl: /\nallowed_origins: [{origin}]\nsteps:\n  - goto: '{person.address}'\n"
        (person.specs / "visit.yaml").write_text(visit, encoding="utf-8")
        await person.open("visit")
        await shows(person.page.locator(".step.incomplete"), "Go to")
        assert await person.app.title() == "Help desk"

    at_the_desk(work)


def test_a_file_is_saved_only_if_it_is_unchanged_and_its_new_text_can_run(tmp_path):
    path = tmp_path / "test.yaml"
    path.write_text(SPEC, encoding="utf-8")
    suite = Suite([tmp_path], Given("http://localhost:1"), ProjectChoice())
    suite.refresh()
    file = suite.entries[path].file
    with pytest.raises(UnreadableSpecs, match="nobody"):
        suite.save(file, f"{SPEC}  - Click ${{nobody}}\n")
    path.write_text(f"{SPEC}# Mine.\n", encoding="utf-8")
    with pytest.raises(ChangedOnDisk):
        suite.save(file, f"{SPEC}  - Reload\n")
    assert path.read_text(encoding="utf-8") == f"{SPEC}# Mine.\n"
