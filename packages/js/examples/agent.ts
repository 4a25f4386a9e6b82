import { applyToFolder, preview, prompt, type Report } from "editblock";
import type OpenAI from "openai";

/** Shows each edit as it arrives, stops a doomed reply early, and never touches the tests. */
export async function agent(client: OpenAI, model: string, folder: string, task: string): Promise<Report | undefined> {
  const options = { deny: ["tests/"], check: true };
  const messages: OpenAI.ChatCompletionMessageParam[] = [
    { role: "system", content: await prompt() },
    { role: "user", content: task },
  ];
  for (let tries = 0; tries < 3; tries++) {
    const reply = client.chat.completions.stream({ model, messages });
    let text = "";
    let feedback = "";
    reply.on("content", (delta) => (text += delta));
    for await (const event of preview(reply, folder, options)) {
      if (event.type === "edit") console.log(event.diff);
      if (event.type === "conflict") {
        feedback = event.feedback;
        break; // which ends the request
      }
    }
    if (feedback === "") {
      const report = await applyToFolder(folder, await reply.finalChatCompletion(), options);
      if (report.feedback === "") return report;
      feedback = report.feedback;
    }
    messages.push({ role: "assistant", content: text }, { role: "user", content: feedback });
  }
}
