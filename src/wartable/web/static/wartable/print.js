// A phone's own menu hides printing well, so the page has a button.

document.getElementById("print")?.addEventListener("click", () => print());
