// @ts-check
// clamp's mod. It holds no rule: it tells clamp what happens, and does what clamp answers.

/** @typedef {import("claude-code").EngineInterface} Engine */
/** @typedef {import("claude-code").SessionMessage} Message */
/** @typedef {{mailbox?: string, tools?: boolean, compact?: boolean, instructions?: string, messages?: Message[], prune?: boolean, skip?: string}} Answer */

const clamp = "/opt/bin/clamp";
let mailbox = "";

/** If clamp fails the answer is empty, and Claude Code goes on as it would without the mod.
 * @type {($: Engine, event: string, facts?: object) => Promise<Answer>} */
async function ask($, event, facts = {}) {
  try {
    const { version } = await $.session.version();
    const stdin = JSON.stringify({ event, session: await $.session.id(), version, ...facts });
    const answer = JSON.parse((await $.process.run([clamp, "plugin"], { stdin, timeoutMs: 8000 })).stdout);
    mailbox = answer.mailbox ?? mailbox;
    return answer;
  } catch {
    return {};
  }
}

/** @type {($: Engine) => Promise<void>} */
async function runRequest($) {
  if (!mailbox || !(await $.fs.exists(mailbox))) return;
  const { compact, instructions } = await ask($, "request");
  if (compact) await $.command.run({ command: "compact", args: instructions });
}

/** @type {($: Engine, command: string, words: string[]) => Promise<{result: string}>} */
async function lookUp($, command, words) {
  const env = { CLAUDE_CODE_SESSION_ID: await $.session.id() };
  const { stdout, stderr } = await $.process.run([clamp, command, "--", ...words], { env });
  return { result: stderr + stdout };
}

/** @type {(name: string) => {type: "object", properties: object, required: string[]}} */
const takes = (name) => ({ type: "object", properties: { [name]: { type: "string" } }, required: [name] });

/** @param {import("claude-code").On} on */
export function register(on) {
  on("session.start", async ($, e, next) => {
    if ((await ask($, "start")).tools) {
      await $.tool.register({ name: "search", description: "Search all that was said or done in this project's sessions.", inputSchema: takes("words"), isDeferred: false });
      await $.tool.register({ name: "show", description: "Print a row whole, as `clamp show ID` does.", inputSchema: takes("id"), isDeferred: false });
    }
    $.clock.every(500, () => runRequest($).catch(() => {}));
    return next(e);
  });
  on("tool.call", { tool: "mcp__clamp__search" }, ($, e) => lookUp($, "search", String(e.words).match(/"[^"]*"|\S+/g) ?? []));
  on("tool.call", { tool: "mcp__clamp__show" }, ($, e) => lookUp($, "show", [String(e.id)]));

  on("session.measure", async ($, e, next) => {
    const { context } = await $.session.usage({ breakdown: "summary" });
    await ask($, "measure", { threshold: context.breakdown?.autoCompactThreshold });
    return next(e);
  });

  on("session.load", async ($, e, next) => {
    const loaded = await next(e);
    if (loaded.id) await ask($, "load", { rewind: Boolean(e.id && e.messages), messages: e.messages?.map(({ handle }) => ({ handle })) });
    return loaded;
  });

  on("session.compact", async ($, e, next) => {
    if (e.agentId) return next(e);
    const shown = e.messages.map((m) => ({
      ...m,
      toolUses: m.toolUses.map(({ tool_use_id, tool, input }) => ({ tool_use_id, tool, input })),
      toolResults: m.toolResults?.map(({ tool_use_id, text, isError }) => ({ tool_use_id, text, isError })),
    }));
    const answer = await ask($, "compact", { trigger: e.trigger, instructions: e.instructions, messages: shown });
    if (answer.skip) return { skip: answer.skip };
    if (!answer.messages) return next(e);
    const unchanged = new Map(e.messages.map((m) => [m.handle, m]));
    const messages = answer.messages.map((m) => (m.handle && unchanged.get(m.handle)) || m);
    return answer.prune ? { messages } : next({ ...e, messages });
  });
}
// # clamp removes or updates this file only while it is unedited: 0cf1xnj4
