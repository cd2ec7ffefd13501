"""A dependency tree that can be rearranged."""

from collections.abc import Iterable


class WordTree:
    """Each word's head and label. A root heads itself."""

    def __init__(self, heads: Iterable[int], labels: Iterable[str]) -> None:
        self.heads, self.labels = list(heads), list(labels)
        self.children: list[set[int]] = [set() for _ in self.heads]
        for word, head in enumerate(self.heads):
            if head != word:
                self.children[head].add(word)

    def bottom_up(self) -> list[int]:
        """Every word, before its head."""
        words = [word for word, head in enumerate(self.heads) if head == word]
        for word in words:
            words += sorted(self.children[word])
        return words[::-1]

    def find(self, word: int, *labels: str) -> list[int]:
        """A word's children with any of these labels, in order."""
        return sorted(child for child in self.children[word] if self.labels[child] in labels)

    def attach(self, word: int, head: int) -> None:
        """Give a word another head."""
        self.children[self.heads[word]].discard(word)
        self.heads[word] = head
        if head != word:
            self.children[head].add(word)

    def swap(self, child: int, label: str) -> None:
        """The child takes its head's place, and the head hangs from it with the label."""
        head = self.heads[child]
        self.attach(child, child if self.heads[head] == head else self.heads[head])
        self.attach(head, child)
        self.labels[child], self.labels[head] = self.labels[head], label

    def promote(self, child: int, label: str) -> None:
        """`swap` the child with its head, whose other children it takes too."""
        head = self.heads[child]
        self.swap(child, label)
        for word in tuple(self.children[head]):
            self.attach(word, child)

    def path(self, word: int) -> list[int]:
        """The word and its ancestors, up to the root."""
        words = [word]
        while self.heads[words[-1]] != words[-1]:
            words.append(self.heads[words[-1]])
        return words
