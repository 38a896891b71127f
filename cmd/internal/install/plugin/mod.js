// @ts-check
// clamp's mod. It holds no rule: it tells clamp what happens, and does what clamp answers.

/** @typedef {import("claude-code").EngineInterface} Engine */
/** @typedef {import("claude-code").SessionMessage} Message */
/** @typedef {{mailbox?: string, tools?: boolean, mayAsk?: boolean, say?: string, compact?: boolean, instructions?: string, messages?: Message[], prune?: boolean, skip?: string}} Answer */

const clamp = "{{clamp}}";
/** Claude Code can be set to hide CLAUDE_CONFIG_DIR from the programs that it runs. */
const folder = { CLAMP_CLAUDE_DIR: "{{folder}}" };
let mailbox = "";
/** What follows the /compact that Claude has asked for, until its turn ends. */
let afterTurn = "";

/** If clamp fails the answer is empty, and Claude Code goes on as it would without the mod.
 * @type {($: Engine, event: string, facts?: object) => Promise<Answer>} */
async function ask($, event, facts = {}) {
  try {
    const { version } = await $.session.version();
    const stdin = JSON.stringify({ event, session: await $.session.id(), version, hasCommand: true, ...facts });
    const answer = JSON.parse((await $.process.run([clamp, "plugin"], { stdin, env: folder, timeoutMs: 8000 })).stdout);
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
  const env = { ...folder, CLAUDE_CODE_SESSION_ID: await $.session.id() };
  const { stdout, stderr } = await $.process.run([clamp, command, "--", ...words], { env });
  return { result: stderr + stdout };
}

/** The client refuses a command from inside a hook, so it runs just after.
 * @type {($: Engine, instructions: string) => void} */
function compactSoon($, instructions) {
  $.clock.after(50, () => $.command.run({ command: "compact", args: instructions }).catch(() => {}));
}

/** @type {($: Engine) => Promise<{result: string}>} */
async function askForPrune($) {
  const { instructions, say } = await ask($, "ask");
  afterTurn = instructions ?? "";
  return { result: say ?? "clamp cannot prune now." };
}

/** @type {(name: string) => {type: "object", properties: object, required: string[]}} */
const takes = (name) => ({ type: "object", properties: { [name]: { type: "string" } }, required: [name] });

/** @param {import("claude-code").On} on */
export function register(on) {
  on("session.start", async ($, e, next) => {
    const { tools, mayAsk } = await ask($, "start");
    await $.command.register({ name: "clamp-prune", description: "Free room at once, with no summary: the conversation stays, old tool calls go" });
    if (mayAsk) {
      const description = "Have old tool calls taken out of your context after this turn. The conversation stays. Call it when you have finished a long task, and no longer need its files and output.";
      await $.tool.register({ name: "prune", description, isDeferred: false });
    }
    if (tools) {
      await $.tool.register({ name: "search", description: "Search all that was said or done in this project's sessions.", inputSchema: takes("words"), isDeferred: false });
      await $.tool.register({ name: "show", description: "Print a row, or the calls that clamp removed, as `clamp show ID` does.", inputSchema: takes("id"), isDeferred: false });
    }
    $.clock.every(500, () => runRequest($).catch(() => {}));
    return next(e);
  });
  on("tool.call", { tool: "mcp__clamp__search" }, ($, e) => lookUp($, "search", String(e.words).match(/"[^"]*"|\S+/g) ?? []));
  on("tool.call", { tool: "mcp__clamp__show" }, ($, e) => lookUp($, "show", [String(e.id)]));
  on("tool.call", { tool: "mcp__clamp__prune" }, ($, e) => (e.agentId ? { result: "Only the main session can be pruned." } : askForPrune($)));

  on("command.run", { command: "clamp-prune" }, ($) => {
    compactSoon($, "clamp prune");
    return {};
  });

  on("turn.complete", ($, e, next) => {
    if (!e.agentId) {
      if (afterTurn && !e.isAborted) compactSoon($, afterTurn);
      afterTurn = "";
    }
    return next(e);
  });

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
    afterTurn = ""; // this compaction frees the room that Claude asked for
    const began = Date.now();
    const shown = e.messages.map((m) => ({
      ...m,
      toolUses: m.toolUses.map(({ tool_use_id, tool, input }) => ({ tool_use_id, tool, input })),
      toolResults: m.toolResults?.map(({ tool_use_id, text, isError }) => ({ tool_use_id, text, isError })),
    }));
    const answer = await ask($, "compact", { trigger: e.trigger, instructions: e.instructions, began, messages: shown });
    if (answer.skip) return { skip: answer.skip };
    if (!answer.messages) return next(e);
    const unchanged = new Map(e.messages.map((m) => [m.handle, m]));
    const messages = answer.messages.map((m) => (m.handle && unchanged.get(m.handle)) || m);
    return answer.prune ? { messages } : next({ ...e, messages });
  });
}
