// Users' text only ever becomes a text node or a property here, never markup.

export const byId = (id) => document.getElementById(id);

/** `element("li.row.wide", {onclick, dataset, colour}, ...children)`. Children that are false or null are skipped. */
export function element(selector, { dataset, colour, ...properties } = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const made = Object.assign(document.createElement(tag), properties);
  if (classes.length) made.classList.add(...classes);
  Object.assign(made.dataset, dataset);
  if (colour) made.style.setProperty("--colour", colour);
  return fill(made, children.flat());
}

export function fill(parent, children) {
  const content = new DocumentFragment();
  for (const child of children) if (child) content.append(child);
  parent.replaceChildren(content);
  return parent;
}

/** Press the one button of a switch that has this value. */
export function press(group, value) {
  for (const button of group.children) button.ariaPressed = String(button.value === value);
}

export function onSwitch(group, choose) {
  for (const button of group.children) button.onclick = () => choose(button.value);
}
