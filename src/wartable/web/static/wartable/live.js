// Listens for the game's seq, its count of remarks, and changes to its photos.
// Hidden tabs let go of their stream: a browser has only six connections to a host.

const SILENCE_MS = 40_000; // the server speaks every 15 seconds
const RETRY_MS = 3_000;

let source = null;
let watchdog = null;
let interrupted = false; // then the same seq may be another position: the game could have been restored

export function listen(url, onSeq) {
  if (source && url && !document.hidden && source.url.endsWith(url)) return;
  source?.close();
  source = null;
  clearTimeout(watchdog);
  interrupted ||= document.hidden;
  if (!url || document.hidden) return;

  const restartIn = (delay) => {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => {
      interrupted = false;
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
    onSeq(Number(event.data), interrupted, Number(event.lastEventId));
    interrupted = false;
  };
  source.addEventListener("photos", () => (interrupted = true)); // the next message has the page fetched again
  source.onerror = () => {
    connected(false);
    interrupted = true;
    restartIn(RETRY_MS);
  };
  restartIn(SILENCE_MS);
}
