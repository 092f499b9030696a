"""The cycle: one order for the whole fight, in which a turn can be put off or an action held.

A round is laid out whole when it opens, delayed turns and readied actions included, so that
questions of order can read it. Whatever then fails to happen is struck off the agenda. A turn that
is decided or moved later is made then, with all the turns still to come.
"""
