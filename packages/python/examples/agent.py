from anthropic import Anthropic
from anthropic.types import MessageParam

import editblock

OPTIONS: editblock.Options = {"deny": ["tests/"], "check": True}


def agent(client: Anthropic, model: str, root: str, task: str) -> editblock.Report | None:
    """Show each edit as it arrives, stop a doomed reply early, and never touch the tests."""
    system = editblock.prompt()
    messages: list[MessageParam] = [{"role": "user", "content": task}]
    for _ in range(3):
        with client.messages.stream(model=model, system=system, messages=messages, max_tokens=8192) as reply:
            for event in editblock.preview(reply.text_stream, root=root, **OPTIONS):
                print(event.diff, end="")
                if event.type == "conflict":
                    feedback = event.feedback
                    break  # leaving the with block ends the request
            else:
                report = editblock.apply(reply.get_final_message(), root=root, **OPTIONS)
                if not report.feedback:
                    return report
                feedback = report.feedback
            messages.append({"role": "assistant", "content": reply.current_message_snapshot.content})
        messages.append({"role": "user", "content": feedback})
    return None
