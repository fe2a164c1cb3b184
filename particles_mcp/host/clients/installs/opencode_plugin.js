// Written by `particles init opencode`, which replaces any edit. It passes OpenCode's events to
// `particles hook`, and the answers back. Whatever goes wrong here, the session goes on without memory.
import { execFile } from "node:child_process"

const COMMAND = []
const PATIENCE_MS = 15_000

// The payload goes to stdin, and no shell is involved.
const hook = (event, payload) =>
  new Promise((resolve) => {
    const [program, ...words] = COMMAND.map((word) => (word === "EVENT" ? event : word))
    const child = execFile(program, words, { timeout: PATIENCE_MS, killSignal: "SIGKILL" }, (_, out) => resolve(out))
    child.stdin.on("error", () => {}).end(JSON.stringify(payload))
  })
    .then(JSON.parse)
    .catch(() => ({}))

// OpenCode fails the request if a plugin throws, and waits for it without limit.
const harmless = (work) => (input, output) =>
  new Promise((resolve) => {
    const timer = setTimeout(resolve, PATIENCE_MS)
    work(input, output)
      .catch(() => {})
      .finally(() => resolve(clearTimeout(timer)))
  })

export const Particles = async ({ client }) => {
  const sessions = new Map()

  const lookUp = async (id) => {
    if (!sessions.has(id)) {
      const { data } = await client.session.get({ path: { id } })
      const root = data.parentID ? (await lookUp(data.parentID)).root : data
      if (!sessions.has(id)) sessions.set(id, { root, agent: data.parentID && data, untold: [] })
    }
    return sessions.get(id)
  }

  const send = (event, { root, agent, message }, more) => hook(event, { session: root, agent, message, ...more })

  // A toast takes the place of the one before.
  const show = (...answers) => {
    const message = answers.map((answer) => answer?.notice).filter(Boolean).join("\n")
    if (message) client.tui.showToast({ body: { message, variant: "info", duration: 10_000 } }).catch(() => {})
  }

  const start = async (session, source) => {
    const answer = await send(session.agent ? "subagent-start" : "session-start", session, { source })
    session.digest = answer.context ?? ""
    return answer
  }

  // Only a result that has text can carry context, so it waits for the next one.
  const sendCall = async (event, session, part) => {
    const { context } = await send(event, session, { parts: [{ ...part, type: "tool" }] })
    if (context) session.untold.push(context)
  }

  const hooks = {
    // The prompt arrives as the command's expanded text, which the user did not type.
    "command.execute.before": async (input, { parts }) => {
      // One that runs as a subtask has no text to mark. The model is not sent this part.
      if (!parts.some(({ type }) => type === "text"))
        parts.unshift({ type: "text", text: "", synthetic: true, ignored: true })
      for (const part of parts) if (part.type === "text") part.metadata = { ...part.metadata, particles: input }
    },

    "chat.message": async ({ sessionID }, { message, parts }) => {
      const session = await lookUp(sessionID)
      await session.busy
      Object.assign(session, { message: message.id, reply: undefined })
      const started = session.digest === undefined ? await start(session, "startup") : undefined
      if (session.agent) return
      const answer = await send("user-prompt-submit", session, { parts: parts.filter(({ type }) => type === "text") })
      const text = [...session.untold.splice(0), answer.context].filter(Boolean).join("\n\n")
      // Parts are sorted by their ids.
      const id = `${parts.at(-1).id}p`
      if (text) parts.push({ id, sessionID, messageID: message.id, type: "text", synthetic: true, text })
      show(started, answer)
    },

    "experimental.chat.system.transform": async ({ sessionID }, { system }) => {
      const session = sessions.get(sessionID)
      await session?.busy
      // Some models take only one system message.
      if (session?.digest && !system[0].startsWith("You are a title generator")) system[0] += `\n\n${session.digest}`
    },

    "tool.execute.before": async ({ tool, sessionID, callID }, { args }) => {
      if (["bash", "edit", "write", "apply_patch"].includes(tool))
        await sendCall("pre-tool-use", await lookUp(sessionID), { tool, callID, state: { input: args } })
    },

    "tool.execute.after": async ({ tool, sessionID, callID, args }, result) => {
      // For a command's subtask this is not the id that the database has, and the model made no call.
      if (callID.startsWith("prt_")) return
      const session = await lookUp(sessionID)
      const state = { input: args, output: result.output, metadata: result.metadata }
      await sendCall("post-tool-use", session, { tool, callID, state })
      if (typeof result.output === "string") result.output = [result.output, ...session.untold.splice(0)].join("\n\n")
    },

    "experimental.session.compacting": async ({ sessionID }) => {
      await send("pre-compact", await lookUp(sessionID))
    },

    // OpenCode does not wait for these, so what must come after them waits for `busy`.
    event: async ({ event: { type, properties } }) => {
      const { part, info, sessionID = (part ?? info)?.sessionID } = properties
      const session = sessions.get(sessionID)
      if (!session) return
      const next = (work) => (session.busy = Promise.resolve(session.busy).then(work).catch(() => {}))
      // A compaction's summary is no reply.
      if (info?.summary === true) session.summary = info.id
      else if (part?.type === "text" && part.time?.end && part.messageID !== session.summary) session.reply = part
      else if (part?.state?.status === "error") next(() => sendCall("post-tool-use-failure", session, part))
      else if (type === "session.compacted") next(async () => show(await start(session, "compact")))
      else if (type === "session.idle") {
        const reply = session.reply
        next(async () => show(await send(session.agent ? "subagent-stop" : "stop", session, { reply })))
      }
    },

    dispose: async () => {
      await Promise.all([...sessions.values()].map(({ busy }) => busy))
      const ending = [...sessions.values()].filter(({ agent }) => !agent)
      await Promise.all(ending.map((session) => send("session-end", session)))
    },
  }
  return Object.fromEntries(Object.entries(hooks).map(([name, work]) => [name, harmless(work)]))
}
