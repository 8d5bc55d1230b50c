from django.utils.formats import number_format


def grouped(number: int) -> str:
    """With its thousands marked as the reader marks them."""
    return number_format(number, force_grouping=True)
