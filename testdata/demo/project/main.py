from shop.cart import Cart

cart = Cart().add("tea", 4).add("cup", 9)
print(cart.total())
