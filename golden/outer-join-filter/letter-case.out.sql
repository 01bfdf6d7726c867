select o.id
from orders o
INNER JOIN shops s on o.shop = s.shop
where s.shop is not null;
