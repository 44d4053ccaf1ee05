// Building the page.

const $ = id => document.getElementById(id);

// element is the only way onto the page: strings become text nodes, never markup.
function element(tag, className, children = [], properties = {}) {
  const node = Object.assign(document.createElement(tag), properties);
  if (className) node.className = className;
  return fill(node, children);
}

function fill(node, children) {
  node.replaceChildren();
  for (const child of children) if (child) node.append(child);
  return node;
}

const button = (className, children, onclick) => element('button', className, children, {onclick});
const option = (value, label) => element('option', '', [label], {value});

// setTabStop makes a node the only one of its area that Tab stops at. The arrow keys reach the others.
function setTabStop(area, node) {
  area.querySelector('[tabindex="0"]')?.setAttribute('tabindex', -1);
  node?.setAttribute('tabindex', 0);
}

// focusOn moves the focus to an area's Tab stop, or else to the area.
const focusOn = area => (area.querySelector('[tabindex="0"]') ?? area).focus({preventScroll: true});

const bringIntoView = node => node?.scrollIntoView({block: 'nearest'});
