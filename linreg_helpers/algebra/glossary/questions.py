"""What the checker asks when a letter is in doubt, with a `where` that settles it."""

from linreg_helpers.algebra.limits import Unclear
from linreg_helpers.algebra.notation.names import spelling
from linreg_helpers.algebra.notation.typesetting import plain, plain_name
from linreg_helpers.algebra.tree import Node
from linreg_helpers.language import _


def formula(node: Node, likely: Node | None = None) -> str:
    fields = {"name": plain(node), "stem": plain_name(node.text)}
    kind = "data" if node.args else "number"
    spelt = spelling(node.text)
    if spelt.is_word and not spelt.is_capital:
        message = _(
            "I do not know the name {name}. Check its spelling, or add a missing *. If it has a "
            'formula, add where="{name} = ...". If it has none, add where="{stem}: {kind}".'
        )
    else:
        message = _(
            'What is {name}? If it has a formula, add where="{name} = {formula}". If it has none, '
            'add where="{stem}: {kind}".'
        )
    kind = "vector" if likely and likely.find("transpose", "inv") else kind
    kind = "matrix" if kind == "vector" and spelt.is_capital else kind
    message = message.format(**fields, kind=kind, formula=plain(likely) if likely else "...")
    return str(Unclear(message, node.place))


def slope(node: Node, variable: str) -> str:
    kind = "vector" if node.shape != ("1", "1") else "data" if node.args else "number"
    message = _(
        'To differentiate {name} I need its formula. Add where="{name} = ...", or '
        'where="{stem}: {kind}" if it stays still when {variable} moves.'
    )
    stem = plain_name(node.text)
    shown = stem + "[i]" * bool(node.args)
    return message.format(name=shown, stem=stem, kind=kind, variable=plain_name(variable))


def function(name: str) -> str:
    if name == "E":
        return _("E is the loss here. For an average over the noise, write expect(...).")
    message = _(
        'Is {name} a function? Give its formula, as in where="{name}(u) = ...", or add '
        'where="{name}: function" for any function. For a product, write {name}*(...).'
    )
    return message.format(name=plain_name(name))


def matrix(name: str) -> str:
    message = _('What is {name}? Give its shape, as in where="{name}: m×m" or "{name}: number".')
    return message.format(name=name)


def several(name: str) -> str:
    message = _('Is {name} one number or several? Add where="{name}: number" or "{name}: data".')
    return message.format(name=name)


def symmetric(name: str) -> str:
    message = _(
        'Is {name} symmetric? Say where="{name}: symmetric", or "{name}: any square matrix".'
    )
    return message.format(name=name)


def size(name: str) -> str:
    message = _('Is {name} a size? Add a shape such as where="X: n×p", or where="{name}: number".')
    return message.format(name=name)


def count(name: str) -> str:
    message = _(
        'Does {name} count the points? Add where="{name}: count", or where="{name}: number".'
    )
    return message.format(name=name)


def index(name: str) -> str:
    return _("Here {name} and {name}[i] differ: is an [i] missing?").format(name=plain_name(name))


def noisy(node: Node) -> str:
    message = _(
        "How does {name} depend on the noise? Give its formula, as in "
        'where="y[i] = w*x[i] + b + epsilon[i]". If it has no noise in it, add '
        'where="{stem}: fixed". If it is the noise, add where="{stem}: noise".'
    )
    stem = plain_name(node.text)
    return message.format(name=stem + "[i]" * bool(node.args), stem=stem)


def noise() -> str:
    return _(
        "expect(...) averages over the noise, epsilon[i], whose spread is one sigma for all the "
        "points. Write what is random in terms of epsilon[i]."
    )


def variance() -> str:
    return _(
        "Is this a variance across the points, or over the noise? For the first, write var(x[i]). "
        "For the second, write what varies in terms of epsilon[i], inside Var(...)."
    )


def divisor() -> str:
    return _(
        "Here var and cov divide by the count itself. To divide by one less, write the sum out."
    )


def base() -> str:
    return _("Which log is this? Write ln for the natural log, or log10 for the one to base 10.")


def bound(kind: str, factor: Node) -> str:
    said = f"{plain(factor)} != 0" if kind == "nonzero" else f"{plain(factor)}: invertible"
    can_be_said = kind == "nonzero" or factor.kind == "name"
    return _('If you know that it is so, add where="{said}".').format(said=said) * can_be_said


def layout() -> str:
    return _(
        "Books lay out the slope of a column in two ways. Differentiate by the transpose, as in "
        "diff(X*theta, theta^T), to get one row for each entry."
    )


def update(name: str) -> str:
    message = _(
        "Is the {name} on the left a new value, or the same {name} as on the right? For a new "
        "value, write := in place of =. For the same one, gather it on one side."
    )
    return message.format(name=name)
