// One GraphQL subscription, over the console's own socket. The cookie signs it in.
const LONGEST_PAUSE = 10_000, REFUSED = 4403;

/** Calls `next(data)` for each event and `trouble(text)` when there is some, or none any more. It reconnects by itself. */
export function subscribe(query, variables, next, trouble, pause = 250) {
  const socket = new WebSocket(`${location.protocol === "https:" ? "wss" : "ws"}://${location.host}/socket`, "graphql-transport-ws");
  const send = (message) => socket.send(JSON.stringify(message));
  let refusal;
  socket.onopen = () => send({ type: "connection_init" });
  socket.onmessage = ({ data }) => {
    const { type, payload } = JSON.parse(data);
    if (type === "connection_ack") send({ type: "subscribe", id: "1", payload: { query, variables } });
    if (type === "ping") send({ type: "pong" });
    const error = type === "error" ? payload[0] : payload?.errors?.[0];
    if (error && !["UNAVAILABLE", "INTERNAL"].includes(error.extensions?.code)) refusal = error.message;
    if (error || type === "complete") return socket.close();
    if (type !== "next") return;
    pause = 250;
    trouble("");
    next(payload.data);
  };
  socket.onclose = ({ code }) => {
    if (code === REFUSED) refusal = "You are not signed in.";
    trouble(refusal ? `${refusal} New turns will not appear until you reload.` : "The connection is lost. Trying again…");
    if (!refusal) setTimeout(subscribe, pause, query, variables, next, trouble, Math.min(pause * 2, LONGEST_PAUSE));
  };
}
