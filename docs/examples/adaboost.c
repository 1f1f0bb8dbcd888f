/* AdaBoost with stumps, speaking the line protocol without a JSON library:
 *   cc -O2 -o adaboost docs/examples/adaboost.c -lm && adaboost-ref test -- ./adaboost */
#define _POSIX_C_SOURCE 200809L
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct { int feature, left; double threshold, alpha; } Stump;

static int answer(Stump s, const double *row) {
    return row[s.feature] <= s.threshold ? s.left : -s.left;
}

static int fit(const double *X, const double *y, int n, int d, int n_rounds, Stump *model) {
    double *w = malloc(n * sizeof *w);
    int m = 0;
    for (int i = 0; i < n; i++) w[i] = 1.0 / n;
    while (m < n_rounds) {
        Stump best = {0};
        double e = 0.5, z = 0;
        for (int cell = 0; cell < n * d; cell++)
            for (int left = -1; left <= 1; left += 2) {
                Stump s = {cell % d, left, X[cell], 1};
                double error = 0;
                for (int i = 0; i < n; i++) error += answer(s, X + i * d) != y[i] ? w[i] : 0;
                if (error < e) e = error, best = s;
            }
        if (e >= 0.5) break;
        if (e == 0) { model[0] = best, m = 1; break; } /* a perfect stump decides alone */
        best.alpha = log((1 - e) / e) / 2;
        model[m++] = best;
        for (int i = 0; i < n; i++) z += w[i] *= exp(-best.alpha * y[i] * answer(best, X + i * d));
        for (int i = 0; i < n; i++) w[i] /= z;
    }
    free(w);
    return m;
}

static int predict(const Stump *model, int rounds, const double *row) {
    double f = 0;
    for (int m = 0; m < rounds; m++) f += model[m].alpha * answer(model[m], row);
    return f >= 0 ? 1 : -1;
}

/* The glue. Read the numbers that stand between a key and the next key. */
static double *numbers(char *line, const char *key, int *count) {
    double *values = malloc(strlen(line) * sizeof *values);
    char *p = strstr(line, key) + strlen(key);
    for (*count = 0; p += strcspn(p, "-0123456789\"}"), *p != '"' && *p != '}';)
        values[(*count)++] = strtod(p, &p);
    return values;
}

int main(void) {
    char *line = NULL;
    size_t size = 0;
    while (getline(&line, &size, stdin) > 0) {
        int cells, n, eval_cells, one;
        double *X = numbers(line, "\"X\"", &cells), *y = numbers(line, "\"y\"", &n);
        double *X_eval = numbers(line, "\"X_eval\"", &eval_cells);
        double *asked = numbers(line, "\"n_rounds\"", &one);
        Stump *model = malloc((size_t)*asked * sizeof *model);
        int d = cells / n, rounds = fit(X, y, n, d, (int)*asked, model);
        printf("{\"rounds\": [");
        for (int m = 0; m < rounds; m++) {
            printf("%s{\"alpha\": %.17g, \"predictions\": [", m ? ", " : "", model[m].alpha);
            for (int i = 0; i < eval_cells; i += d) printf("%s%d", i ? "," : "", answer(model[m], X_eval + i));
            printf("]}");
        }
        printf("], \"predictions\": [");
        for (int i = 0; i < eval_cells; i += d) printf("%s%d", i ? "," : "", predict(model, rounds, X_eval + i));
        printf("]}\n");
        fflush(stdout);
        free(X), free(y), free(X_eval), free(asked), free(model);
    }
    free(line);
}
