def lay_out(view, seed):
    return []
