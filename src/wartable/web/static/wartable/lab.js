// Follows the lab's work, and shows the result when there is one.

const ASK_EVERY_MS = 600;

async function ask() {
  try {
    const answer = await fetch("?progress");
    const { played, waiting } = answer.ok ? await answer.json() : {};
    if (!waiting) return location.reload();
    if (played) document.querySelector("progress").value = document.getElementById("played").textContent = played;
  } catch {
    // The server may be out of reach for a moment.
  }
  setTimeout(ask, ASK_EVERY_MS);
}

ask();
