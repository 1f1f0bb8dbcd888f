# AdaBoost with stumps, speaking the line protocol through the jsonlite package:
#   adaboost-ref test -- Rscript docs/examples/adaboost.R
answer <- function(stump, X) ifelse(X[, stump$column] <= stump$threshold, stump$left, -stump$left)

best_stump <- function(X, y, w) {
  best <- list(error = Inf)
  for (column in seq_len(ncol(X))) {
    x <- X[, column]
    thresholds <- sort(unique(x))
    left_sums <- cumsum(rowsum(w * y, match(x, thresholds)))
    for (left in c(1, -1)) {
      errors <- sum(w[y == left]) - left * left_sums
      if (min(errors) < best$error) {
        threshold <- thresholds[which.min(errors)]
        best <- list(column = column, threshold = threshold, left = left, error = min(errors))
      }
    }
  }
  best
}

fit <- function(X, y, n_rounds) {
  model <- list()
  w <- rep(1 / length(y), length(y))
  for (m in seq_len(n_rounds)) {
    stump <- best_stump(X, y, w)
    g <- answer(stump, X)
    e <- sum(w[g != y])
    if (e >= 0.5) break
    alpha <- log((1 - e) / e) / 2 # Inf for a perfect stump, which then decides alone
    model[[m]] <- list(stump = stump, alpha = alpha)
    if (e == 0) break
    w <- w * exp(-alpha * y * g)
    w <- w / sum(w)
  }
  model
}

vote <- function(model, X) {
  f <- rep(0, nrow(X))
  for (r in model) f <- f + r$alpha * answer(r$stump, X)
  ifelse(f >= 0, 1, -1)
}

# The glue. Without digits = NA, jsonlite would round every number to four decimals.
input <- file("stdin", open = "r")
while (length(line <- readLines(input, n = 1)) > 0) {
  request <- jsonlite::fromJSON(line)
  model <- fit(request$X, request$y, request$n_rounds)
  rounds <- lapply(model, function(r) list(alpha = r$alpha, predictions = answer(r$stump, request$X_eval)))
  writeLines(jsonlite::toJSON(list(rounds = rounds, predictions = vote(model, request$X_eval)), digits = NA))
  flush(stdout())
}
