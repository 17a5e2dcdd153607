from fastapi.testclient import TestClient
from helpers import refused

from ui.worm.routes import tools_api


def test_a_malformed_call_is_told_what_the_tool_takes(registry):
    client, session = TestClient(tools_api(registry)), registry.resume_worm(None).id
    for body, words in [
        ('{"direction": "left", "degrees": 999}', "A turn is more than 0 and at most 360 degrees."),
        ("{}", "The direction is left or right."),
        ('{"direction": "left", "x": 1}', "Turn takes only direction and degrees."),
        ("[1]", "The body is a JSON object"),
        ("{", "The body is a JSON object"),
        ("", "The body is a JSON object"),
    ]:
        headers = {"content-type": "application/json"}
        answer = client.post(f"/Turn?session={session}", content=body, headers=headers)
        assert refused(answer, 422, words), answer.text
    assert refused(client.post("/Pause", json={}), 422, "?session=ID")
