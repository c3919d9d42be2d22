"""Programs that draw from a seeded stream: their values, and gradients through the draws."""

import numpy as np


def reparameterized(mu, log_sigma):
    rng = np.random.default_rng(0)
    z = rng.normal(mu, np.exp(log_sigma), size=(8, *mu.shape))
    return np.mean(z**2, axis=0), rng.uniform(mu - 1, mu + 1), rng.exponential(np.exp(mu))


def shapes_of_gammas(alpha):
    rng = np.random.default_rng(1)
    return rng.gamma(alpha, 2.0), rng.beta(alpha, 1.5), rng.dirichlet(alpha), rng.standard_t(alpha)


def option_price(spot, volatility, steps):
    np.random.seed(7)
    paths = np.full(50, spot)
    for _ in range(steps):
        paths = paths * np.exp(volatility * np.random.randn(50) / steps**0.5)
    return np.maximum(paths - 1, 0).mean()


def minibatch_descent(w, x, y):
    rng = np.random.default_rng(2)
    for _ in range(3):
        order = rng.permutation(len(x))
        for start in range(0, len(x), 2):
            batch = order[start : start + 2]
            keep = rng.binomial(1, 0.8, w.shape)
            w = w - 0.05 * keep * (x[batch].T @ (x[batch] @ w - y[batch]))
    return w


def metropolis(scale, count):
    state = np.random.RandomState(3)
    x, accepted, total = 0.0, 0, 0.0
    for _ in range(count):
        proposal = x + state.normal(0, scale)
        if state.rand() < np.exp((x * x - proposal * proposal) / 2):
            x, accepted = proposal, accepted + 1
        total += x
    return total / count, accepted


def sampled_tokens(logits):
    rng = np.random.default_rng(4)
    tokens = np.zeros(len(logits), int)
    for i, row in enumerate(logits):
        p = np.exp(row - row.max())
        tokens[i] = rng.choice(len(row), p=p / p.sum())
    return tokens, logits[rng.choice(len(logits), 2, replace=False)]


def correlated(mean, factor):
    cov = factor @ factor.T + np.eye(len(mean))
    return np.random.default_rng(5).multivariate_normal(mean, cov, 3, method="cholesky")


def negative_scale(x):
    return np.random.default_rng(0).normal(0, -abs(x))


def noise_of_the_wrong_shape(x):
    return np.random.normal(x, 1, size=x.T.shape)


def shape_as_a_tuple(x):
    return x + np.random.randn(x.shape)


def generator_without_randn(x):
    return x + np.random.default_rng(0).randn(len(x))


def isotropic(mean, variance):
    cov, rng = variance * np.eye(len(mean)), np.random.default_rng(0)
    legacy = np.random.RandomState(0).multivariate_normal(mean, cov)
    by_eigh = rng.multivariate_normal(mean, cov, method="eigh")
    return rng.multivariate_normal(mean, cov, 2), by_eigh, legacy


# --- cases ---
case(reparameterized, "f64[N]", "f64[N]", wrt="mu,log_sigma")
case(shapes_of_gammas, Array("f64[N]", low=0.5, high=4), wrt="alpha")
case(option_price, 1.1, 0.2, 4, wrt="spot,volatility")
case(minibatch_descent, "f64[D]", "f64[N,D]", "f64[N]", wrt="w,x,y")
case(metropolis, 1.5, 40, wrt="scale")
case(sampled_tokens, "f32[N,V]", wrt="logits")
case(correlated, "f64[D]", "f64[D,K]", wrt="mean,factor")
raises(negative_scale, "f64[N]")
bug(noise_of_the_wrong_shape, "f64[N,D]", fix=("x.T.shape", "x.shape"))
bug(shape_as_a_tuple, "f64[N,D]", fix=("randn(x.shape)", "randn(*x.shape)"))
bug(generator_without_randn, "f64[N]", fix=(".randn(len", ".standard_normal(len"))
case(isotropic, "f64[D]", 2.0, wrt="mean,variance")
