// A group of buttons that is one stop for Tab. The arrows move among them by where they lie.

const DIRECTIONS: Record<string, [number, number]> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const buttonsOf = (group: HTMLElement): HTMLElement[] => [...group.querySelectorAll("button")];

function makeStop(group: HTMLElement, stop: Element | undefined): void {
  for (const button of buttonsOf(group)) button.tabIndex = button === stop ? 0 : -1;
}

/** Left and right go through all the buttons in turn, so that none is out of reach. */
function neighbour(buttons: HTMLElement[], from: HTMLElement, [across, down]: [number, number]): HTMLElement | undefined {
  if (down === 0) return buttons.at((buttons.indexOf(from) + across) % buttons.length);
  const here = from.getBoundingClientRect();
  const distance = (button: HTMLElement): number => {
    const { x, y } = button.getBoundingClientRect();
    return (y - here.y) * down > 1 ? Math.abs(y - here.y) + 4 * Math.abs(x - here.x) : Infinity;
  };
  return buttons.filter((button) => distance(button) < Infinity).sort((first, second) => distance(first) - distance(second))[0];
}

export function connectRoving(group: HTMLElement): void {
  group.addEventListener("focusin", (event) => makeStop(group, event.target as Element));
  group.addEventListener("keydown", (event) => {
    const direction = DIRECTIONS[event.key];
    if (!direction || event.shiftKey || event.altKey) return;
    event.preventDefault();
    neighbour(buttonsOf(group), event.target as HTMLElement, direction)?.focus();
  });
}

/** The focus stays on the button with the same `data-key`, or else at the same place in the order. */
export function refill(group: HTMLElement, children: Node[]): void {
  const before = buttonsOf(group);
  const place = Math.max(before.findIndex((button) => button.tabIndex === 0), 0);
  const hadFocus = group.contains(document.activeElement);
  group.replaceChildren(...children);
  const buttons = buttonsOf(group);
  const stop = buttons.find(({ dataset }) => dataset.key === before[place]?.dataset.key) ?? buttons[Math.min(place, buttons.length - 1)];
  makeStop(group, stop);
  if (hadFocus) stop?.focus({ preventScroll: true });
}
