"""The distributions of vectors, which lie along a new last axis."""

import _gnomon as _g

import numpy as np
from numpy.random._continuous import beta, gamma, normal
from numpy.random._discrete import binomial
from numpy.random._sampling import (
    column,
    element,
    forbid,
    hidden,
    outlined,
    probability,
    product,
    real,
    sample,
    shape_of,
    whole,
)


def _is_isotropic(cov):
    return 0 < cov[0, 0] < np.inf and np.all(cov == cov[0, 0] * np.eye(len(cov)))


def _factor(cov, method):
    """A matrix whose product with its transpose is the covariance."""
    # Every method gives a multiple of the identity one factor, but only this has a derivative.
    if method == "cholesky" or _is_isotropic(cov):
        return np.linalg.cholesky(cov)
    if method == "eigh":
        variances, axes = np.linalg.eigh(cov)
        return axes * np.sqrt(abs(variances))
    left, variances, right = np.linalg.svd(cov)
    return (left if method == "svd" else right.T) * np.sqrt(variances)


def multivariate_normal(source, mean, cov, size, check_valid, tol, method):
    mean, cov = real(mean), real(cov)
    phrase = "the mean {} and the covariance {} are not a vector and a matrix of its size"
    _g.require(mean.ndim == 1 and cov.ndim == 2, "shape-mismatch", phrase, mean, cov)
    for n in cov.shape:
        _g.require(n == len(mean), "shape-mismatch", phrase, mean, cov)
    _g.require(len(mean) > 0, "bad-value", "the mean is empty")
    noise = sample(normal, source, (*shape_of(size), len(mean)))
    factor = _factor(cov, method)
    if method != "cholesky":
        phrase = "`check_valid` is 'warn', 'raise' or 'ignore'"
        _g.require(check_valid in ("warn", "raise", "ignore"), "bad-value", phrase)
        if check_valid == "raise":
            is_valid = np.allclose(factor @ factor.T, cov, tol, tol)
            _g.require(is_valid, "bad-value", "the covariance is not positive semidefinite")
    return mean + noise @ factor.T


@outlined
def _broken_sticks(source, alpha, count):
    """Each share is a beta variate of what is left, so that small parameters cannot underflow."""
    shares, rests = np.zeros((_g.max(count, 0), len(alpha))), np.cumsum(alpha[::-1])[::-1]
    for i in range(len(shares) if rests[0] > 0 else 0):
        stick = np.float64(1)
        for j in range(len(alpha) - 1):
            part = beta(source, alpha[j], rests[j + 1])
            shares[i, j], stick = stick * part, stick * (1 - part)
            if rests[j + 1] == 0:
                break
        shares[i, -1] = stick
    return shares


def dirichlet(source, alpha, size):
    alpha = real(alpha)
    _g.require(alpha.ndim == 1, "shape-mismatch", "`alpha` is {}, and not a vector", alpha)
    forbid(alpha <= 0 if source._is_legacy else alpha < 0, "`alpha` is not positive")
    batch = shape_of(size)
    shape = (*batch, len(alpha))
    if not source._is_legacy and len(alpha) > 0 and np.all(alpha < 0.1):
        return _g.reshape_copy(_broken_sticks(source, alpha, hidden(product(batch))), shape)
    parts = sample(gamma, source, shape, alpha)
    return parts * (1 / np.sum(parts, -1, keepdims=True))


@outlined
def _tallies(source, trials, chances):
    """For each row of chances, a binomial variate of the trials that are left at each outcome."""
    tallies = np.zeros(chances.shape, int)
    for i in range(len(chances)):
        left, rest = element(trials, i), np.float64(1)
        for j in range(chances.shape[1] - 1):
            tallies[i, j] = binomial(source, left, chances[i, j] / rest)
            left, rest = left - tallies[i, j], rest - chances[i, j]
        tallies[i, -1] = left
    return tallies


def multinomial(source, n, pvals, size):
    n, chances = whole(n, "n"), probability(pvals, "pvals")
    _g.require(chances.ndim > 0, "shape-mismatch", "`pvals` is {}, and not a vector", chances)
    if source._is_legacy:
        phrase = "`RandomState` takes one number of trials and one vector, not {} and {}"
        _g.require(n.ndim == 0 and chances.ndim == 1, "shape-mismatch", phrase, n, chances)
    outcomes = chances.shape[-1]
    _g.require(outcomes > 0, "bad-value", "`pvals` is empty")
    forbid(np.sum(chances[..., :-1], -1) > 1 + 1e-12, "the probabilities add up to more than 1")
    batch = shape_of(size, n, chances[..., 0])
    rows = _g.broadcast_to(_g.elementwise("stop_gradient", chances), (*batch, outcomes))
    tallies = _tallies(source, column(n, batch), _g.reshape_copy(rows, (product(batch), outcomes)))
    return _g.reshape_copy(tallies, (*batch, outcomes))
