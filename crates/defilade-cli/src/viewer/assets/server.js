// Asking the server. `reply.rs` writes what this reads.

/** Something that the user asked for and cannot have, as against a fault of the page. */
export class Problem extends Error {}

/** This page belongs to the run that gave it this token. Another run's address starts a new page. */
const TOKEN = location.hash.slice(1);
addEventListener("hashchange", () => location.reload());

/** The run that this page belongs to is gone. */
export class Ended extends Problem {}

export async function call(name, body = {}) {
  const options = { method: "POST", headers: { "X-Token": TOKEN }, body: JSON.stringify(body) };
  const ended = () => {
    throw new Ended("The viewer has ended. Start it again, and open its new address.");
  };
  const response = await fetch(`/api/${name}`, options).catch(ended);
  if (response.status === 403) throw new Ended("This is not the address of the viewer that is running. Open the whole address that it printed.");
  const buffer = await response.arrayBuffer().catch(ended);
  const bytes = new Uint8Array(buffer);
  const end = bytes.indexOf(10) < 0 ? bytes.length : bytes.indexOf(10);
  const reply = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  if (reply.problem) throw new Problem(reply.problem);
  return Object.assign(reply, { bytes: bytes.subarray(end + 1) });
}
