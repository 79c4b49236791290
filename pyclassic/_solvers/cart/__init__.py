"""CART: classification and regression trees, in flat arrays and without recursion.

In reading order:

    nodes      the nodes of one level, and the rows that reach each
    orders     those rows, in the order of each feature
    cuts       sums on each side of a cut
    criteria   how mixed a node is, and what a split gains
    split      the search for each node's best split
    chance     which features a node may try
    grow       the loop over levels
    draft      from levels to numbered trees
    prune      best-first growth and cost-complexity pruning
    tree       a fitted tree, and the walk from its root to a leaf
    boxes      the region of each node, and predictions on a grid
"""
