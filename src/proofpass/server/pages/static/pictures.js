// Enlarges a picture with its outlines, and ties the controls that it numbers to the choices beside it.
"use strict";

function enlarge(picture) {
  const dialog = Object.assign(document.createElement("dialog"), { className: "enlarged", ariaLabel: "Picture" });
  const close = Object.assign(document.createElement("button"), { className: "button", textContent: "Close" });
  const copy = picture.cloneNode(true);
  copy.classList.remove("enlarges");
  for (const name of ["tabindex", "role", "title"]) (copy.querySelector("img") ?? copy).removeAttribute(name);
  dialog.append(close, copy);
  dialog.addEventListener("click", ({ target }) => {
    dialog.close();
    choose(target);
  });
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}

// Whether the target is a numbered control.
function choose(target) {
  const number = target.closest("[data-number]")?.dataset.number;
  if (number) document.querySelector(`.choices input[value="${number}"]`).click();
  return Boolean(number);
}

for (const image of document.querySelectorAll("main img")) {
  const picture = image.closest(".pictured") ?? image;
  picture.classList.add("enlarges");
  // The report, which has no script, grows a picture that has the focus.
  picture.removeAttribute("tabindex");
  Object.assign(image, { tabIndex: 0, role: "button", title: "Enlarge" });
  picture.addEventListener("click", ({ target }) => choose(target) || enlarge(picture));
  image.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    enlarge(picture);
  });
}

document.querySelector(".choices")?.addEventListener("change", ({ target }) => {
  for (const each of document.querySelectorAll("[data-number]")) {
    each.classList.toggle("chosen", each.dataset.number === target.value);
  }
});
