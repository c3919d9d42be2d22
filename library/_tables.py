"""A hash table for keys that are known only at run time."""

import _gnomon as _g


class _Table(_Builtin):
    """Distinct keys in a list, and their positions.

    While the list has a constant length it is searched, which folds away for constants. From then
    on the first `len(_links)` keys are chained in buckets, and a search brings that up to date.
    """

    def __init__(self):
        self.keys, self._heads, self._links = [], [], []

    def loosen(self, key):
        """Takes at once the form that it has once it holds many such keys."""
        _g.loosen(self.keys, key)
        _g.loosen(self._heads, 0)
        _g.loosen(self._links, 0)

    def find(self, key):
        """The position of the key, or -1."""
        if _g.has_elements(self.keys):
            for position, known in enumerate(self.keys):
                # A tensor is hashed by its identity.
                is_tensor = _g.is_tensor(known) or _g.is_tensor(key)
                if known is key if is_tensor else _is_same_key(known, key):
                    return position
            return -1
        self._link_all()
        position = self._heads[self._bucket(key)]
        while position >= 0 and not _is_same_key(self.keys[position], key):
            position = self._links[position]
        return position

    def remove(self, position):
        """Takes what `find` has just given. The last key moves into the gap."""
        if _g.has_elements(self.keys):
            self.keys.pop(position)
            return
        last = len(self.keys) - 1
        self._unlink(position)
        if position < last:
            self._unlink(last)
            self.keys[position] = self.keys[last]
            self._link(position)
        self.keys.pop()
        self._links.pop()

    def remove_in_order(self, position):
        """The later keys move up, so all are linked afresh."""
        if position == len(self.keys) - 1:
            self.remove(position)
        else:
            self.keys.pop(position)
            self._heads.clear()

    def _bucket(self, key):
        return _hash(key) % len(self._heads)

    def _link_all(self):
        if len(self._heads) <= len(self.keys):
            self._links.clear()
            for i in range(len(self._heads)):
                self._heads[i] = -1
            for _ in range(len(self._heads), 2 * len(self.keys) + 1):
                self._heads.append(-1)
        for position in range(len(self._links), len(self.keys)):
            self._links.append(-1)
            self._link(position)

    def _link(self, position):
        bucket = self._bucket(self.keys[position])
        self._links[position], self._heads[bucket] = self._heads[bucket], position

    def _unlink(self, position):
        bucket = self._bucket(self.keys[position])
        earlier = self._heads[bucket]
        if earlier == position:
            self._heads[bucket] = self._links[position]
            return
        while self._links[earlier] != position:
            earlier = self._links[earlier]
        self._links[earlier] = self._links[position]


def _is_same_key(a, b):
    return _g.is_same(a, b) or _is_equal(_exact(a), _exact(b))


def _exact(key):
    """A narrow float equals any Python float that rounds to it, but is hashed by its own value."""
    return _g.dispatch(_exact_form, key)


def _exact_form(key):
    if type(key) is tuple:
        return _g.tuple([_exact(part) for part in key])
    return _g.item(key) if _g.is_number(key) and _g.is_inexact(key) else key


_PRIME = 2147483647


def _hash(key):
    return _g.dispatch(_hash_of_form, key)


def _hash_of_form(key):
    """Numbers that are equal have one hash, whatever their types. What else there is shares 0."""
    if isinstance(key, tuple):
        mixed = 0
        for part in key:
            mixed = (mixed * 1000003 + _hash(part)) % _PRIME
        return mixed
    if _g.is_tensor(key):
        return _g.unsupported("a tensor among keys whose number is known only at run time")
    if not _g.is_number(key) and not isinstance(key, int):
        return 0
    scaled = float(key.real if _g.is_number(key) else key) * 40503.61803398875
    return int(scaled % _PRIME) if scaled - scaled == 0 else 0
