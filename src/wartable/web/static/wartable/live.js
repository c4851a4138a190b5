// Listens for the game's seq. Hidden tabs let go of their stream: a browser has only six connections to a host.

const SILENCE_MS = 40_000; // the server speaks every 15 seconds
const RETRY_MS = 3_000;

let source = null;
let watchdog = null;

export function listen(url, onSeq) {
  if (source && url && !document.hidden && source.url.endsWith(url)) return;
  source?.close();
  source = null;
  clearTimeout(watchdog);
  if (!url || document.hidden) return;

  const restartIn = (delay) => {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => {
      listen(null);
      listen(url, onSeq);
      onSeq(null);
    }, delay);
  };
  const connected = (yes) => document.documentElement.classList.toggle("disconnected", !yes);
  source = new EventSource(url);
  source.onmessage = (event) => {
    connected(true);
    restartIn(SILENCE_MS);
    onSeq(Number(event.data));
  };
  source.onerror = () => {
    connected(false);
    restartIn(RETRY_MS);
  };
  restartIn(SILENCE_MS);
}
