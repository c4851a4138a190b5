// A picture is redrawn before it is sent: smaller, upright, and without what a camera noted in it.

const KINDS = ["image/png", "image/jpeg", "image/webp"];
const MOST_BYTES_IN = 30_000_000;
const MOST_BYTES_OUT = 1_000_000;
const LONGEST_SIDE = 2000;
const QUALITIES = [0.88, 0.75, 0.6, 0.4, 0.2];

async function redrawn(file) {
  const image = KINDS.includes(file.type) && (await createImageBitmap(file).catch(() => null));
  if (!image) throw new Error(`${file.name} is not a PNG, JPEG or WebP picture.`);
  const scale = Math.min(1, LONGEST_SIDE / Math.max(image.width, image.height));
  const [width, height] = [image.width, image.height].map((side) => Math.ceil(side * scale));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "#fff", imageSmoothingQuality: "high" });
  pen.fillRect(0, 0, width, height);
  pen.drawImage(image, 0, 0, width, height);
  return canvas;
}

// Gives the editor's choice, which is the query that fetches it from `address`, and its size.
export async function uploadPicture(file, address, csrfToken) {
  if (file.size > MOST_BYTES_IN) throw new Error(`${file.name} is larger than the limit of 30 MB.`);
  const canvas = await redrawn(file);
  const body = new FormData();
  for (const quality of QUALITIES) {
    body.set("file", await new Promise((done) => canvas.toBlob(done, "image/jpeg", quality)), file.name);
    if (body.get("file").size <= MOST_BYTES_OUT) break;
  }
  body.set("_then", address);
  body.set("csrfmiddlewaretoken", csrfToken);
  const answer = await fetch("/upload", { method: "POST", body }).catch(() => null);
  if (!answer?.ok) throw new Error(answer?.status === 422 ? await answer.text() : "The picture didn't arrive. Try again.");
  return [new URL(answer.url).search.slice(1), [canvas.width, canvas.height]];
}
