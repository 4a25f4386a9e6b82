import { type LanguageModel, streamText } from "ai";
import { applyToFolder, preview, prompt, type Report } from "editblock";

export async function change(model: LanguageModel, folder: string, task: string): Promise<Report> {
  const result = streamText({ model, system: await prompt(), prompt: task });
  for await (const event of preview(result, folder)) console.log(event.type, event.file);
  return applyToFolder(folder, result);
}
