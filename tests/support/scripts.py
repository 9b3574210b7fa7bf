"""Reaching the module's own scripts from a tab."""


def module(path):
    """JavaScript that imports one of the module's scripts."""
    return f"import(foundry.utils.getRoute('modules/fear-bridge/scripts/{path}'))"


def outlast(path, constant):
    """JavaScript that outlasts a timer that the module has set for this exported delay. Timers fire in order."""
    return f"""async () => {{
        const {{{constant}}} = await {module(path)};
        if (!({constant} > 0)) throw new Error("{path} exports no {constant}");
        await new Promise(resolve => setTimeout(resolve, {constant} + 20));
    }}"""
