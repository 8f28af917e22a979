
// The orders that have been chosen. Each is an offer's number and the answers to its blanks: a text, or some options.
// No rule is known here. Two orders clash when the engine has said that they take the same thing.
class Draft {
  constructor(data) {
    this.data = data;
    this.name = `commandos ${signature(data.key, JSON.stringify(data.offers))}`;
    this.orders = [];
    this.written = Date.now();
    try {
      Object.assign(this, JSON.parse(localStorage.getItem(this.name)));
    } catch {} // where a file may keep nothing, the draft lasts as long as the page is open
  }

  keep(orders) {
    this.orders = orders;
    this.written = Math.max(Date.now(), this.written + 1);
    try {
      localStorage.setItem(this.name, JSON.stringify({ orders, written: this.written }));
    } catch {}
  }

  offer(order) {
    return this.data.offers[order.offer];
  }

  options(order) {
    const picked = (blank, n) => (blank.pick === "text" ? [] : order.answers[n].map((each) => blank.options[each]));
    return this.offer(order).blanks.flatMap(picked);
  }

  words(order) {
    const answered = (blank, n) => {
      const answer = order.answers[n];
      if (blank.pick !== "text") return answer.flatMap((each) => blank.options[each].words);
      return answer ? [...blank.before, answer] : [];
    };
    return [...this.offer(order).words, ...this.offer(order).blanks.flatMap(answered)];
  }

  takes(order) {
    const offer = this.offer(order);
    const itself = offer.repeats ? [] : [JSON.stringify(this.words(order))];
    return [...offer.takes, ...this.options(order).flatMap((option) => option.takes), ...itself];
  }

  holders(things) {
    return this.orders.filter((order) => this.takes(order).some((thing) => things.includes(thing)));
  }

  clashes(order) {
    return this.holders(this.takes(order));
  }

  // With the first answers that clash with nothing, if there are any.
  proposed(offer) {
    const answer = (blank) => {
      if (blank.pick === "text") return "";
      if (blank.pick === "any" || blank.picked.length) return blank.picked;
      return [Math.max(0, blank.options.findIndex((option) => !this.holders(option.takes).length))];
    };
    return { offer, answers: this.data.offers[offer].blanks.map(answer) };
  }

  add(order) {
    const clashing = this.clashes(order);
    this.keep([...this.orders.filter((other) => !clashing.includes(other)), order]);
  }

  remove(order) {
    this.keep(this.orders.filter((other) => other !== order));
  }

  get lines() {
    const own = this.orders.map((order) => ({ words: this.words(order), rank: this.offer(order).rank }));
    return [...own, ...this.data.closing].sort((one, other) => one.rank - other.rank).map((line) => line.words);
  }

  get text() {
    return sealedText(this.data, this.lines, this.written);
  }
}
