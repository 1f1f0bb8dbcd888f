// AdaBoost with stumps, speaking the line protocol:
//   adaboost-ref test -- node docs/examples/adaboost.js
const answer = (s, row) => (row[s.feature] <= s.threshold ? s.left : -s.left);
const sum = (values) => values.reduce((a, b) => a + b, 0);

function fit(X, y, nRounds) {
  const stumps = X[0].flatMap((_, feature) =>
    [...new Set(X.map((row) => row[feature]))].flatMap((threshold) =>
      [1, -1].map((left) => ({ feature, threshold, left }))));
  const rounds = [];
  let w = y.map(() => 1 / y.length);
  while (rounds.length < nRounds) {
    const errors = stumps.map((s) => sum(w.filter((_, i) => answer(s, X[i]) !== y[i])));
    const e = Math.min(...errors);
    const stump = stumps[errors.indexOf(e)];
    if (e >= 0.5) break;
    if (e === 0) return [{ stump, alpha: 1 }]; // a perfect stump decides alone
    const alpha = Math.log((1 - e) / e) / 2;
    rounds.push({ stump, alpha });
    w = w.map((wi, i) => wi * Math.exp(-alpha * y[i] * answer(stump, X[i])));
    const z = sum(w);
    w = w.map((wi) => wi / z);
  }
  return rounds;
}

const predict = (rounds, row) => (sum(rounds.map((r) => r.alpha * answer(r.stump, row))) >= 0 ? 1 : -1);

// The glue.
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { X, y, n_rounds, X_eval } = JSON.parse(line);
  const model = fit(X, y, n_rounds);
  const rounds = model.map((r) => ({ alpha: r.alpha, predictions: X_eval.map((row) => answer(r.stump, row)) }));
  console.log(JSON.stringify({ rounds, predictions: X_eval.map((row) => predict(model, row)) }));
});
