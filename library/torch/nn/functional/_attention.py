"""Attention."""

import _gnomon as _g

import torch
from torch._arguments import INFINITY, floats, require_same_dtype
from torch._results import following
from torch.nn.functional._linear import dropout


def scaled_dot_product_attention(
    query, key, value, attn_mask=None, dropout_p=0.0, is_causal=False, scale=None, enable_gqa=False
):
    for other in (key, value):
        require_same_dtype(floats(query), floats(other))
    if enable_gqa:
        key, value = [x.repeat_interleave(query.size(-3) // x.size(-3), -3) for x in (key, value)]
    scores = query @ key.transpose(-2, -1)
    scores = (
        scores / _g.convert(query.size(-1), query.dtype._numpy) ** 0.5
        if scale is None
        else scores * scale
    )
    if attn_mask is not None:
        attn_mask.expand_as(scores)
    if _g.only_checks():
        return following(scores @ value, floats(query))
    if is_causal:
        is_future = torch.arange(key.size(-2)) > torch.arange(query.size(-2))[:, None]
        scores = scores.masked_fill(is_future, -INFINITY)
    if attn_mask is None:
        return following(dropout(scores.softmax(-1), dropout_p) @ value, floats(query))
    if attn_mask.dtype is torch.bool:
        scores = scores.masked_fill(~attn_mask, -INFINITY)
    else:
        scores = scores + attn_mask.type_as(scores)
    # A query that may see nothing gets zeros.
    is_blind = (scores == -INFINITY).all(-1, True)
    weights = scores.masked_fill(is_blind, 0).softmax(-1).masked_fill(is_blind, 0)
    return following(dropout(weights, dropout_p) @ value, floats(query))
